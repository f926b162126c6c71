import{a as o}from"./app-FNUUMCNQ.js";import"./app-NHSAA5FK.js";export{o as clubs};
