import{a as o}from"./app-7KIUXMAX.js";import"./app-I4XPSOHT.js";export{o as moderation};
