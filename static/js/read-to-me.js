// The "Read to me" button, and reading without being asked for a child who has chosen that.

import { hasVoice, hush, isSpeaking, say } from "./speech.js";
import { linesOf, wordsOf } from "./words.js";

const button = document.getElementById("read-to-me");
const noVoice = document.getElementById("no-voice");
const { plus, minus, equals, gap } = button.dataset;

// Voices skip these signs, or read them as punctuation.
function aloud(words) {
  return words
    .replace(/(^|\s|[+=−])\?/g, `$1${gap}`)
    .replaceAll("+", ` ${plus} `)
    .replaceAll("−", ` ${minus} `)
    .replaceAll("=", ` ${equals} `)
    .replace(/\s+/g, " ")
    .trim();
}

function linesNow() {
  if (!document.getElementById("screen")) return linesOf(document.querySelector("main"));
  const parts = [".recap li", "#prompt, [data-say]"].flatMap((part) => [...document.querySelectorAll(`#panel :is(${part})`)]);
  const hand = document.querySelector("#felt:not(.showdown) .my-hand");
  const cards = hand ? [`${hand.getAttribute("aria-label")}: ${linesOf(hand).join(", ")}`] : [];
  return [...parts.map(wordsOf), ...cards].filter(Boolean);
}

function read(lines) {
  for (const line of lines) say(aloud(line));
}

button.addEventListener("click", async () => {
  if (isSpeaking()) hush();
  else if (await hasVoice()) read(linesNow());
  else noVoice.showPopover();
});

// A tap leaves the focus in the answer box.
button.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("speech:changed", () => button.setAttribute("aria-pressed", isSpeaking()));
// Once the child has acted, what was still to be said is out of date.
document.addEventListener("htmx:beforeRequest", hush);
document.addEventListener("table:skipped", hush);

async function keepReading() {
  if (!(await hasVoice())) {
    if (!sessionStorage.getItem("told-of-no-voice")) noVoice.showPopover();
    sessionStorage.setItem("told-of-no-voice", "yes");
    return;
  }
  // Not before the table has said its first lines, which would then be read twice.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  read(linesNow());
  document.addEventListener("table:said", ({ detail: { words, fleeting } }) => {
    if (!(fleeting && isSpeaking())) read([words]);
  });
}

if ("alwaysRead" in document.documentElement.dataset) keepReading();
