import"./app-WFHSKZXE.js";
