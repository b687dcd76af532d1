// Plays moves back on the table as it stood before them, at a pace that a child can follow.

import { isCalm } from "../motion.js";
import { play } from "../sounds.js";
import { whenQuiet } from "../speech.js";
import { announce } from "./announce.js";
import { focusOn } from "./focus.js";

const OWN_MOVE = 280;
const FLIGHT = 450;
const BEAT = 1300;
const SHORTEST_BEAT = 650;
const WHOLE_STORY = 8000;

const zone = (name) => (name ? document.querySelector(`#felt [data-zone="${name}"]`) : null);

export async function playBack(beats, next) {
  const others = beats.filter((beat) => !("own" in beat.dataset));
  const pace = Math.max(SHORTEST_BEAT, Math.min(BEAT, WHOLE_STORY / others.length));
  let skipped = false;
  let skip;
  const skipping = new Promise((resolve) => (skip = resolve)).then(() => (skipped = true));
  const pause = (time) => Promise.race([skipping, new Promise((resolve) => setTimeout(resolve, time))]);
  if (others.length) showWatching(next, skip);
  for (const beat of beats) {
    announce(beat.dataset.sentence);
    if (skipped) continue;
    play("card");
    const own = "own" in beat.dataset;
    if (!own) tell(beat);
    await Promise.race([skipping, fly(beat, own ? OWN_MOVE : FLIGHT)]);
    const target = zone(beat.dataset.target);
    if (target && "heap" in target.dataset) target.replaceChildren(beat.firstElementChild.cloneNode(true));
    if (!own) await pause(pace - FLIGHT);
    if (others.length) await Promise.race([skipping, whenQuiet()]);
  }
  if (skipped) document.dispatchEvent(new Event("table:skipped"));
}

function showWatching(next, skip) {
  const panel = document.getElementById("panel");
  const hadFocus = document.getElementById("screen").contains(document.activeElement);
  panel.replaceChildren(...next.querySelector("[data-watching]").cloneNode(true).childNodes);
  panel.querySelector("h2").id = "prompt";
  document.getElementById("screen").classList.replace("asking", "watching");
  for (const button of document.querySelectorAll("#felt button")) button.disabled = true;
  const button = panel.querySelector("[data-skip]");
  button.addEventListener("click", skip);
  if (hadFocus) focusOn(button);
}

function tell(beat) {
  const { dataset } = beat;
  document.querySelector("#felt .acting")?.classList.remove("acting");
  document.getElementById("prompt").textContent = dataset.sentence;
  const seat = document.getElementById(`seat-${dataset.seat}`);
  seat?.classList.add("acting");
  seat?.querySelector(".bubble")?.replaceChildren(...beat.querySelector("[data-bubble]").cloneNode(true).childNodes);
}

async function fly(beat, duration) {
  const card = beat.firstElementChild.cloneNode(true);
  const [source, target] = [zone(beat.dataset.source), zone(beat.dataset.target)];
  if (!source || !target) return;
  const inView = card.dataset.card && source.querySelector(`[data-card="${card.dataset.card}"]`);
  const [from, to] = [inView || source, target].map((place) => place.getBoundingClientRect());
  if (inView) inView.style.visibility = "hidden";
  if (!isCalm() && from.height && to.height) {
    const width = Math.max(Math.min(from.width, from.height / 1.4), 44);
    const centred = (box) => `${box.x + (box.width - width) / 2}px ${box.y + (box.height - width * 1.4) / 2}px`;
    const flyer = document.createElement("div");
    flyer.className = "flyer";
    flyer.ariaHidden = "true";
    flyer.style.setProperty("--card", `${width}px`);
    flyer.append(card);
    document.body.append(flyer);
    const scale = Math.max(Math.min(to.width, to.height / 1.4), 36) / width;
    const path = { translate: [centred(from), centred(to)], scale: [1, scale] };
    await flyer.animate(path, { duration, easing: "ease-in-out" }).finished;
    flyer.remove();
  }
}
