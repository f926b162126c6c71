import{fa as i}from"./app-WFHSKZXE.js";var a=r=>(Math.round(r*10)/10||0).toLocaleString(i.value,{minimumFractionDigits:1}).replace("-","−");export{a};
