// Speed: one tap plays a card on a pile that it fits, judged on the cards that are already on their way.

import { attempt, onTap, refuse, slide } from "../table/race.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const HELP_AFTER = 8000;
const form = document.getElementById("play");
const pile = (place) => document.getElementById(`pile-${place}`);
const inHand = (name) => form.querySelector(`.slots [data-card="${name}"]`);
const rank = (card) => RANKS.indexOf(card.dataset.card.slice(0, -1));
let preferred = 0;
let heard = Number(document.getElementById("screen").dataset.events);
let helpTimer;

function fits(card, place) {
  const top = [...pile(place).querySelectorAll("[data-card]")].at(-1);
  return top && [1, RANKS.length - 1].includes(Math.abs(rank(card) - rank(top)));
}

onTap(".slots button", async (slot) => {
  if (slot.matches(".gone")) return;
  const card = slot.querySelector("[data-card]").cloneNode(true);
  const name = card.dataset.card;
  const place = [preferred, 1 - preferred].find((each) => fits(card, each));
  if (place === undefined) return refuse(slot, slot.parentElement.dataset.refusal);
  slide(card, slot, pile(place));
  await attempt(`play ${name} ${place}`, () => {
    if (!inHand(name)) return;
    inHand(name).closest("button").classList.add("gone");
    const guess = card.cloneNode(true);
    guess.classList.add("guess");
    pile(place).append(guess);
  });
  slide(inHand(name), pile(place), inHand(name));
});

// A card that fits both piles goes on the one that was tapped last.
onTap(".centre-pile", (button) => {
  preferred = Number(button.dataset.place);
  form.dataset.preferred = preferred;
});

function showNews() {
  const screen = document.getElementById("screen");
  const events = Number(screen.dataset.events);
  for (const beat of screen.querySelectorAll("[data-beat]:not([data-own])")) {
    const [source, target] = [beat.dataset.source, beat.dataset.target].map((name) =>
      screen.querySelector(`[data-zone="${name}"]`),
    );
    if (Number(beat.dataset.beat) > heard) slide(beat.firstElementChild, source, target);
  }
  // A child who cannot see their move would otherwise wait for ever.
  if (events !== heard || !helpTimer) {
    form.classList.remove("helping");
    clearTimeout(helpTimer);
    helpTimer = setTimeout(() => form.classList.add("helping"), HELP_AFTER);
  }
  heard = events;
}

document.addEventListener("table:shown", showNews);
showNews();
