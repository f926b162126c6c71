import{C as r,G as o,M as t,N as m,W as i}from"./app-CG5CBXI2.js";var e=r(o,t()),s=()=>m.value?i:e;export{s as a};
