import{a as o}from"./app-RDXPKHG4.js";import"./app-4JNNNCS3.js";export{o as clubs};
