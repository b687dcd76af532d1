// Spoons: a tap passes a card or takes a spoon.

import { attempt, onTap, refuse, slide } from "../table/race.js";

const find = (id) => document.getElementById(id);

onTap(".passing button", (slot) => {
  if (slot.matches(".gone")) return;
  if (!slot.name) return refuse(slot, slot.closest(".passing").dataset.refusal);
  const { id, value } = slot;
  slide(slot.querySelector(".card"), slot, document.querySelector("[data-zone=passed]"));
  if (id !== "incoming") slide(find("incoming").querySelector(".card"), find("incoming"), slot);
  attempt(value, () => {
    if (find(id)?.value !== value) return;
    for (const each of [id, "incoming"]) find(each).classList.add("gone");
  });
});

onTap(".grabbing button", (button) => {
  if (button.closest(".gone")) return;
  // A pass on its way may be the one that makes four of a kind, and then the server decides.
  if (!button.name && !document.querySelector(".passing .gone")) {
    return refuse(button, button.closest(".grabbing").dataset.refusal);
  }
  attempt(button.id, () => document.querySelector(".grabbing:has(button)")?.classList.add("gone"));
});
