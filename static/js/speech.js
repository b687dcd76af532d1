// The browser's speech. Only a voice that is on the device is used, since any other sends the words away.

const VOICES_WAIT = 1500;
const RATE = 0.9;
// Some voices never report that they have finished, and the game must not wait for ever.
const longestFor = (words) => 3000 + 150 * words.length;

const synthesis = window.speechSynthesis;
const pending = [];
let quiet = Promise.resolve();
let fallQuiet = () => {};
let current = null;

export const isSpeaking = () => current !== null;

/** Resolves once everything asked for so far has been said. */
export const whenQuiet = () => quiet;

function localVoice() {
  const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const language = document.documentElement.lang.toLowerCase().split("-")[0];
  const voices = (synthesis?.getVoices() ?? []).filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
  const accents = navigator.languages.map((tag) => voices.find((voice) => tagOf(voice) === tag.toLowerCase()));
  return voices.find((voice) => voice.default) ?? accents.find(Boolean) ?? voices[0];
}

/** A browser may list its voices only some time after it is first asked. */
export async function hasVoice() {
  if (synthesis && !localVoice()) {
    await new Promise((resolve) => {
      synthesis.addEventListener("voiceschanged", () => localVoice() && resolve());
      setTimeout(resolve, VOICES_WAIT);
    });
  }
  return Boolean(localVoice());
}

/** Says the words after any that are waiting. */
export function say(words) {
  pending.push(words);
  if (current) return;
  quiet = new Promise((resolve) => (fallQuiet = resolve));
  sayNext();
}

export function hush() {
  if (!current) return;
  pending.length = 0;
  sayNext();
  synthesis.cancel();
}

function sayNext() {
  const voice = pending.length ? localVoice() : null;
  if (voice) {
    const words = pending.shift();
    const utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: RATE });
    const finish = () => current === utterance && sayNext();
    utterance.onend = utterance.onerror = finish;
    setTimeout(finish, longestFor(words));
    current = utterance;
    synthesis.speak(utterance);
  } else {
    pending.length = 0;
    current = null;
    fallQuiet();
  }
  document.dispatchEvent(new Event("speech:changed"));
}

addEventListener("pagehide", hush);
