import{b as t}from"./app-JS3EFNQK.js";import{C as r,U as o}from"./app-CG5CBXI2.js";var n=r(t,o);export{n as a};
