import{ca as o}from"./app-CG5CBXI2.js";var e=(r,t,u=`${t}s`)=>`${o(r)} ${r===1?t:u}`,n=r=>r?`: ${e(r,"punto")}`:"";export{e as a,n as b};
