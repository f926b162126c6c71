import"./app-CG5CBXI2.js";
