// Games of facts: cards are thrown to their places, the child says who won, and they are swept away.

import { isCalm } from "../motion.js";
import { play } from "../sounds.js";
import { wordsOf } from "../words.js";
import { announce } from "./announce.js";
import { focusOn } from "./focus.js";
import { holdUntil } from "./screen.js";

const THROW = 320;
const CHEER = 300;
const SWEEP = 420;
const SWEPT_IN = 900;
const TIED_IN = 1300;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const form = document.getElementById("play");
const all = (selector) => [...form.querySelectorAll(`#felt ${selector}`)];
const thrown = new WeakSet();
let zones = new Map();

const findZones = () => new Map(all("[data-zone]").map((zone) => [zone.dataset.zone, zone.getBoundingClientRect()]));

/** The `translate` that would put the element on the middle of that box. */
function reach(element, box) {
  const own = element.getBoundingClientRect();
  return `${box.x - own.x + (box.width - own.width) / 2}px ${box.y - own.y + (box.height - own.height) / 2}px`;
}

/** A pile has left the page by the time that its cards are thrown, so its place is remembered. */
function throwNewCards() {
  const [before, now] = [zones, findZones()];
  zones = now;
  const fresh = all("[data-from]").filter((cards) => !thrown.has(cards));
  if (fresh.length) play("card");
  fresh.forEach((cards, nth) => {
    thrown.add(cards);
    const from = cards.dataset.from.split(" ").map((name) => now.get(name) ?? before.get(name)).find((box) => box?.width);
    if (!from || isCalm()) return;
    const start = { translate: reach(cards, from), rotate: "-25deg", scale: 0.6, offset: 0 };
    cards.animate([start], { duration: THROW, delay: nth * 50, easing: "ease-out", fill: "backwards" });
  });
}

function say(name) {
  const words = form.querySelector(`[data-words="${name}"]`);
  document.getElementById("prompt").textContent = wordsOf(words);
  announce(wordsOf(words));
  return words;
}

function sweep(button) {
  const { takes } = button.dataset;
  const [isTie, isMine] = [takes === "pot", "mine" in button.dataset];
  const target = findZones().get(takes);
  const shout = document.createElement("p");
  shout.className = `shout ${isTie ? "tied" : isMine ? "mine" : "theirs"}`;
  shout.ariaHidden = "true";
  shout.textContent = say("taken").dataset.shout;
  const arena = document.getElementById("arena");
  (button.closest(".player") ?? arena).append(shout);
  arena.classList.add("sweeping");
  arena.classList.toggle("clashing", isTie);
  button.closest(".player")?.classList.add("taking");
  play(isTie ? "tie" : isMine ? "right" : "card");
  const cards = isCalm() ? [] : all(isTie ? "[data-swept]" : ":is([data-swept], .pot > *)");
  const flights = cards.map((card, nth) => {
    const end = { translate: reach(card, target), rotate: `${nth % 2 ? 200 : -160}deg`, scale: 0.3 };
    const timing = { duration: SWEEP, delay: CHEER + nth * 15, easing: "ease-in", fill: "forwards" };
    return card.animate([{ opacity: 1, offset: 0.9 }, { ...end, opacity: 0 }], timing);
  });
  // The server may refuse the deal, as in a lesson that has just been paused, and then the cards must be back.
  const over = new Promise((resolve) => setTimeout(resolve, isTie ? TIED_IN : SWEPT_IN));
  holdUntil(over);
  over.then(() => document.addEventListener("table:shown", () => flights.forEach((flight) => flight.cancel()), { once: true }));
}

const isSweeping = () => Boolean(form.querySelector(".sweeping"));

form.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.formData.get("move") === "deal") sweep(document.getElementById("deal"));
});

form.addEventListener("click", (event) => {
  const button = event.target.closest("#felt button");
  if (button && isSweeping()) event.preventDefault();
  else if (button?.dataset.wrong) {
    say(button.dataset.wrong);
    if (!isCalm()) (button.closest(".played") ?? button).animate({ rotate: ["0deg", "-4deg", "4deg", "0deg"] }, 300);
  }
});

form.addEventListener("keydown", (event) => {
  const buttons = all("button:enabled");
  const place = buttons.indexOf(event.target);
  if (place < 0 || !(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  focusOn(buttons.at((place + STEPS[event.key]) % buttons.length));
});

document.addEventListener("table:shown", throwNewCards);
throwNewCards();
