import{a as o,b as r,c as m,d as p}from"./app-JEYB73Z2.js";import"./app-ZMOBTREV.js";import"./app-IP5BVWMW.js";import"./app-NHSAA5FK.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
