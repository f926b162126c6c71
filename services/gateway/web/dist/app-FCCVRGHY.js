import{da as o}from"./app-WFHSKZXE.js";var e=(r,t,u=`${t}s`)=>`${o(r)} ${r===1?t:u}`,n=r=>r?`: ${e(r,"punto")}`:"";export{e as a,n as b};
