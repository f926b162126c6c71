import{C as r,G as o,M as t,N as m,X as i}from"./app-4JNNNCS3.js";var e=r(o,t()),s=()=>m.value?i:e;export{s as a};
