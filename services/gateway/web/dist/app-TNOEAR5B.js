import{a as o,b as r,c as m,d as p}from"./app-S464GJID.js";import"./app-JBRDMU2N.js";import"./app-ALBIKQP2.js";import"./app-PUNQ26UD.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
