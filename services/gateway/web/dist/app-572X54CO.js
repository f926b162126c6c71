import{a as o,b as r,c as m,d as p}from"./app-UY4QDPOD.js";import"./app-QRIVT6PX.js";import"./app-FDV2HRBG.js";import"./app-HMP37GSL.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
