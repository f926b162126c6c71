import{b as t}from"./app-6QD6DWLQ.js";import{C as r,U as o}from"./app-WFHSKZXE.js";var n=r(t,o);export{n as a};
