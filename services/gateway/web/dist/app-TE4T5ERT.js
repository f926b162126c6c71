import{a as o}from"./app-LU5T7UXG.js";import"./app-NHSAA5FK.js";export{o as moderation};
