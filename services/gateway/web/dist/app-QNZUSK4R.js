import{a as o}from"./app-2MZDDENB.js";import"./app-PUNQ26UD.js";export{o as clubs};
