import{a as o}from"./app-VP3CKQ6Y.js";import"./app-CG5CBXI2.js";export{o as moderation};
