import{a as o}from"./app-HJGHWREZ.js";import"./app-4JNNNCS3.js";export{o as moderation};
