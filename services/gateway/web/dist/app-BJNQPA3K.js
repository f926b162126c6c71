import{b as t}from"./app-ALBIKQP2.js";import{K as o,w as r}from"./app-PUNQ26UD.js";var n=r(t,o);export{n as a};
