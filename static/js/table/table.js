// Starts a table's page.

import "./pad.js";
import "./send.js";
import { settle } from "./screen.js";

// The second tap of a double tap would land on whatever the first has put there, such as Knock.
document.getElementById("play").addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#knock, #deal, #play-again")) event.preventDefault();
});

document.getElementById("guide").addEventListener("close", () => settle());
settle();
