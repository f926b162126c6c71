import{a as o}from"./app-53XGGE2B.js";import"./app-PUNQ26UD.js";export{o as moderation};
