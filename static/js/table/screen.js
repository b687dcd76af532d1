// Shows the fragments that the server sends, one after another and never an older over a newer.

import { play } from "../sounds.js";
import { wordsOf } from "../words.js";
import { announce } from "./announce.js";
import { keepFocus } from "./focus.js";
import { introduce } from "./guide.js";
import { playBack } from "./story.js";

const current = () => document.getElementById("screen");
let queue = Promise.resolve();
let playingBack = false;
let said = [];

export const isPlayingBack = () => playingBack;

export function present(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  queue = queue.then(() => show(holder.content.firstElementChild)).catch(reportError);
}

/** Keeps the present screen up until `shown` settles, such as while its cards are swept away. */
export function holdUntil(shown) {
  queue = queue.then(() => shown).catch(reportError);
}

async function show(next) {
  if (Number(next.dataset.version) < Number(current().dataset.version)) return;
  const focused = document.activeElement;
  const hadFocus = focused === document.body || current().contains(focused);
  const heard = Number(current().dataset.events);
  const beats = [...next.querySelectorAll("[data-beat]")].filter((beat) => Number(beat.dataset.beat) > heard);
  showProgress(next);
  chime(next);
  // A race cannot wait for a story, and a child who is adding is not to be interrupted by one.
  if ("race" in next.dataset || isSameQuestion(next) || document.hidden) {
    for (const beat of beats) announce(beat.dataset.sentence, { fleeting: true });
  } else {
    playingBack = true;
    await playBack(beats, next).finally(() => (playingBack = false));
    // After the others have moved, even the same prompt is news.
    if (beats.some((beat) => !("own" in beat.dataset))) said = [];
  }
  Idiomorph.morph(current(), next, { restoreFocus: false, callbacks: { beforeAttributeUpdated } });
  settle(hadFocus && focused);
}

function chime(next) {
  const textOf = (screen, part) => screen.querySelector(`:is(#felt, #panel) ${part}`)?.textContent;
  const isNew = (part) => ![undefined, textOf(current(), part)].includes(textOf(next, part));
  const [triumph, before] = [next, current()].map((screen) => screen.querySelector("[data-triumph]")?.dataset.triumph);
  if (isNew(".confetti")) play("game");
  else if (triumph && triumph !== before) play(triumph);
  else if (isNew(".praise")) play("right");
}

function isSameQuestion(next) {
  const field = next.querySelector("[data-keep]");
  return Boolean(field && document.getElementById(field.id));
}

// What the child has typed or ticked is theirs until the question changes, and with it the id.
// So is a dialog that they have opened.
function beforeAttributeUpdated(name, element) {
  if (name === "open" && element.matches("dialog")) return false;
  return !(element.matches("[data-keep]") && (name === "value" || name === "checked"));
}

function showProgress(screen) {
  const fresh = screen.querySelector("[data-progress]").cloneNode(true);
  for (const part of fresh.querySelectorAll("[data-id]")) part.id = part.dataset.id;
  Idiomorph.morph(document.getElementById("progress"), [...fresh.childNodes], { morphStyle: "innerHTML" });
}

/** `focused` is what had the focus before the update; false leaves a focus outside the table alone. */
export function settle(focused = document.body) {
  const screen = current();
  showProgress(screen);
  if (introduce()) return;
  if (focused) keepFocus(screen, focused);
  sayWhatIsNew(screen);
  screen.dispatchEvent(new CustomEvent("table:shown", { bubbles: true }));
}

function sayWhatIsNew(screen) {
  const lines = [...screen.querySelectorAll("#panel [data-say]")].map((part) => {
    const words = wordsOf(part);
    // A sum is asked afresh with each new answer box, though its words may be the same.
    return { words, key: `${part.htmlFor || (part.parentElement.dataset.misses ?? "")} ${words}` };
  });
  for (const { words, key } of lines) if (words && !said.includes(key)) announce(words);
  said = lines.map(({ key }) => key);
}
