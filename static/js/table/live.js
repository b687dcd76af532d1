// Shows what happens at the table without this player's doing, and tells the table that they are here.

import { listen } from "../listen.js";
import { present } from "./screen.js";

const STIR_EVERY = 15000;
const live = document.getElementById("live");
const field = () => document.querySelector("#panel [data-answer]");
let justArrived = true;
let stirredAt = Date.now();
let typed = {};

listen(live, (news, data) => {
  if (news === "lost" || news === "connected") {
    document.getElementById("offline").hidden = news !== "lost";
    justArrived = true;
  } else if (news === "screen") {
    present(data);
    if (justArrived && data.includes('id="come-back"')) sayHere();
    justArrived = false;
  }
});

function sayHere() {
  stirredAt = Date.now();
  if (live.dataset.here) fetch(live.dataset.here, { method: "POST", body: new FormData(live) }).catch(() => {});
}

// On the window, so that the number pad has had its turn first.
for (const type of ["click", "input", "keyup"]) {
  addEventListener(type, () => {
    if (field()) typed = { id: field().id, value: field().value };
    if (Date.now() - stirredAt > STIR_EVERY && !document.getElementById("come-back")) sayHere();
  });
}

// A pause takes the question away for a while. It comes back with what had been typed.
document.addEventListener("table:shown", () => {
  if (field() && field().id === typed.id && !field().value) field().value = typed.value;
});
