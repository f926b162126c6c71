import"./app-I4XPSOHT.js";
