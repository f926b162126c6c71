import{C as r,G as o,M as t,N as m,X as i}from"./app-WFHSKZXE.js";var e=r(o,t()),s=()=>m.value?i:e;export{s as a};
