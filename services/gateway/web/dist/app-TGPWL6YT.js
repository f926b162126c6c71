import"./app-4JNNNCS3.js";
