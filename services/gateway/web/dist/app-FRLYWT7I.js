import{b as t}from"./app-FDV2HRBG.js";import{C as r,U as o}from"./app-HMP37GSL.js";var n=r(t,o);export{n as a};
