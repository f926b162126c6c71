import{a as o,b as r,c as m,d as p}from"./app-JAE4QMSQ.js";import"./app-DRQRRXKJ.js";import"./app-BBCCS4SD.js";import"./app-4JNNNCS3.js";export{o as endOf,r as isPast,m as playDaily,p as useDay};
