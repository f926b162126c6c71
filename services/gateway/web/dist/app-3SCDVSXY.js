import{da as t}from"./app-WFHSKZXE.js";var e=(r,o,n)=>`${t(r)} ${r===1?o:n}`,s=r=>e(r,"πόντος","πόντοι"),m=r=>r?` (${s(r)})`:"";export{e as a,s as b,m as c};
