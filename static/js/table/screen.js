// Shows the fragments that the server sends, one after another and never an older over a newer.

import { announce } from "./announce.js";
import { playBack } from "./story.js";

const current = () => document.getElementById("screen");
let queue = Promise.resolve();
let playingBack = false;

export const isPlayingBack = () => playingBack;

export function present(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  queue = queue.then(() => show(holder.content.firstElementChild)).catch(reportError);
}

async function show(next) {
  if (Number(next.dataset.version) < Number(current().dataset.version)) return;
  const focused = document.activeElement;
  const hadFocus = focused === document.body || current().contains(focused);
  const heard = Number(current().dataset.events);
  const beats = [...next.querySelectorAll("[data-beat]")].filter((beat) => Number(beat.dataset.beat) > heard);
  showProgress(next);
  // A race cannot wait for a story, and a child who is adding is not to be interrupted by one.
  if ("race" in next.dataset || isSameQuestion(next) || document.hidden) {
    for (const beat of beats) announce(beat.dataset.sentence);
  } else {
    playingBack = true;
    await playBack(beats, next).finally(() => (playingBack = false));
  }
  Idiomorph.morph(current(), next, { restoreFocus: false, callbacks: { beforeAttributeUpdated } });
  settle(hadFocus && focused);
}

function isSameQuestion(next) {
  const field = next.querySelector("[data-keep]");
  return Boolean(field && document.getElementById(field.id));
}

// What the child has typed or ticked is theirs until the question changes, and with it the id.
function beforeAttributeUpdated(name, element) {
  return !(element.matches("[data-keep]") && (name === "value" || name === "checked"));
}

function showProgress(screen) {
  const fresh = screen.querySelector("[data-progress]").cloneNode(true);
  for (const part of fresh.querySelectorAll("[data-id]")) part.id = part.dataset.id;
  Idiomorph.morph(document.getElementById("progress"), [...fresh.childNodes], { morphStyle: "innerHTML" });
}

let said = [];

/** `focused` is what had the focus before the update; false leaves a focus outside the table alone. */
export function settle(focused = document.body) {
  const screen = current();
  showProgress(screen);
  if (focused) keepFocus(screen, focused);
  const lines = [...screen.querySelectorAll("#panel [data-say]")].map(wordsOf).filter(Boolean);
  for (const line of lines) if (!said.includes(line)) announce(line);
  said = lines;
  screen.dispatchEvent(new CustomEvent("table:shown", { bubbles: true }));
}

function keepFocus(screen, focused) {
  const again = focused.isConnected ? focused : focused.id && document.getElementById(focused.id);
  const usable = again && screen.contains(again) && again.matches("button:enabled, input");
  const next = usable
    ? again
    : (screen.querySelector("[data-keep]") ??
      screen.querySelector("[data-first]:enabled") ??
      screen.querySelector("#felt button:enabled, #panel button:enabled") ??
      screen.querySelector("#prompt"));
  next.focus({ preventScroll: true });
}

function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const picture of copy.querySelectorAll("[role=img]")) picture.replaceWith(` ${picture.ariaLabel ?? ""} `);
  for (const decoration of copy.querySelectorAll("[aria-hidden]")) decoration.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}
