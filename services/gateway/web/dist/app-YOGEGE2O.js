import{C as r,G as o,M as t,N as m,X as i}from"./app-NHSAA5FK.js";var e=r(o,t()),s=()=>m.value?i:e;export{s as a};
