import{b as o,c as r,d as m}from"./app-P66QDNDP.js";import"./app-UKRHCLNT.js";import"./app-4JNNNCS3.js";export{o as DealCheck,r as Findings,m as Numbers};
