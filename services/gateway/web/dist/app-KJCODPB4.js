import{a as o}from"./app-KBUMKMAA.js";import"./app-WFHSKZXE.js";export{o as moderation};
