import{a as o,b as r,c as m,d as p}from"./app-UCQ2LNFR.js";import"./app-C4AL5J2R.js";import"./app-EKAUS72N.js";import"./app-I4XPSOHT.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
