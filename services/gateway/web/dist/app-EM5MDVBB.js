import{a as o}from"./app-45ORHHHS.js";import"./app-HMP37GSL.js";export{o as moderation};
