// The browser's speech. Only a voice that is on the device is used, since any other sends the words away.

const VOICES_WAIT = 1500;
const START_WAIT = 250;
const RATE = 0.9;
// Some voices never report that they have finished, and the game must not wait for ever.
const longestFor = (words) => 3000 + 150 * words.length;

const synthesis = window.speechSynthesis;
const pending = [];
let quiet = Promise.resolve();
let fallQuiet = () => {};
let current = null;
let awake = false;
let refused = false;

export const isSpeaking = () => current !== null;
export const wasRefused = () => refused;

/** Resolves once everything asked for so far has been said. */
export const whenQuiet = () => quiet;

function localVoice() {
  const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const language = document.documentElement.lang.toLowerCase().split("-")[0];
  const all = synthesis?.getVoices() ?? [];
  const local = all.filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
  // Apple lists its joke and robot voices among the rest, and often first.
  const natural = local.filter((voice) => !/^com\.apple\.(eloquence|speech\.synthesis)/.test(voice.voiceURI));
  const voices = natural.length ? natural : local;
  const accents = navigator.languages.map((tag) => voices.find((voice) => tagOf(voice) === tag.toLowerCase()));
  // Safari marks every voice as the default.
  const chosen = all.every((voice) => voice.default) ? null : local.find((voice) => voice.default);
  return chosen ?? accents.find(Boolean) ?? voices[0];
}

/** Call this inside a tap: on each page, iOS is silent until `speak` has been called in one. */
export function wake() {
  const voice = localVoice();
  if (!awake || refused) synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(""), voice && { voice }));
  awake = true;
  refused = false;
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
  if (refused) return;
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
    const giveUp = () => {
      if (current !== utterance) return;
      refused = true;
      hush();
    };
    utterance.onend = finish;
    utterance.onerror = ({ error }) => (error === "not-allowed" ? giveUp() : finish());
    // iOS refuses without a word: the line just never joins its queue.
    setTimeout(() => awake || synthesis.speaking || synthesis.pending || giveUp(), START_WAIT);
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
