import{b as t}from"./app-BBCCS4SD.js";import{C as r,U as o}from"./app-4JNNNCS3.js";var n=r(t,o);export{n as a};
