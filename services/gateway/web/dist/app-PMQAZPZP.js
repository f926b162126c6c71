import"./app-PUNQ26UD.js";
