import{fa as i}from"./app-4JNNNCS3.js";var a=r=>(Math.round(r*10)/10||0).toLocaleString(i.value,{minimumFractionDigits:1}).replace("-","−");export{a};
