import{a as o}from"./app-TADWTHRV.js";import"./app-I4XPSOHT.js";export{o as clubs};
