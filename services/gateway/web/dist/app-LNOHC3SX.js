import{b as o,c as r,d as m}from"./app-3IQ7I4CU.js";import"./app-4TGMZX6I.js";import"./app-NHSAA5FK.js";export{o as DealCheck,r as Findings,m as Numbers};
