import{fa as i}from"./app-NHSAA5FK.js";var a=r=>(Math.round(r*10)/10||0).toLocaleString(i.value,{minimumFractionDigits:1}).replace("-","−");export{a};
