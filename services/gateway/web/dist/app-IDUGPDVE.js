import{a as o}from"./app-C5G5NKJ6.js";import"./app-WFHSKZXE.js";export{o as clubs};
