import{b as o,c as r,d as m}from"./app-VJMLMQH6.js";import"./app-2WEYO4Y7.js";import"./app-WFHSKZXE.js";export{o as DealCheck,r as Findings,m as Numbers};
