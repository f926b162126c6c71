import{b as t}from"./app-IP5BVWMW.js";import{C as r,U as o}from"./app-NHSAA5FK.js";var n=r(t,o);export{n as a};
