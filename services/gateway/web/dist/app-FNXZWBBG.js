import"./app-HMP37GSL.js";
