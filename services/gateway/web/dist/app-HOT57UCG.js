import{a}from"./app-5KFMGRLV.js";import"./app-7ILGBRFZ.js";import"./app-VFXKZHJX.js";export{a as moderation};
