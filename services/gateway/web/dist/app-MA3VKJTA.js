import{b as t}from"./app-EKAUS72N.js";import{L as o,x as r}from"./app-I4XPSOHT.js";var n=r(t,o);export{n as a};
