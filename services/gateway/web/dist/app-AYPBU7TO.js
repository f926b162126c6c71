import{a as o}from"./app-6EEC4ZCQ.js";import"./app-HMP37GSL.js";export{o as clubs};
