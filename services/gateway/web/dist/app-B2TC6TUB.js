import{a as o}from"./app-ONBXBNN7.js";import"./app-CG5CBXI2.js";export{o as clubs};
