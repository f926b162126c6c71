var r=2e3,s=20,e=60,m=t=>t===3?5:2;export{r as a,s as b,e as c,m as d};
