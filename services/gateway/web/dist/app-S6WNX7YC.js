import"./app-NHSAA5FK.js";
