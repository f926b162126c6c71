import{a as o,b as r,c as m,d as p}from"./app-CITROLDZ.js";import"./app-N3VNA4JA.js";import"./app-JS3EFNQK.js";import"./app-CG5CBXI2.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
