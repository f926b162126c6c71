import{a}from"./app-T3T5M6SI.js";import"./app-KX7WVAAR.js";import"./app-VFXKZHJX.js";export{a as moderation};
