var r=n=>n<0?`−${-n}`:String(n),t=n=>n<0?r(n):`+${n}`;export{r as a,t as b};
