import{a as o,b as r,c as m,d as p}from"./app-BD4FT4AN.js";import"./app-USUNZBLW.js";import"./app-6QD6DWLQ.js";import"./app-WFHSKZXE.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
