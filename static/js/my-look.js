// Lets a child see and hear a choice before saving it.

import { play } from "./sounds.js";

document.getElementById("look").addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox") return;
  document.documentElement.toggleAttribute(`data-${target.name.replace("_", "-")}`, target.checked);
  if (target.name === "sounds") play("right");
});
