// A few soft notes, made in the browser. A miss has no sound, so that nobody nearby hears of it.

const TUNES = {
  card: [330],
  right: [523, 659],
  tie: [196, 196, 262, 392],
  round: [523, 659, 784],
  top: [784, 988, 1175, 1568, 1175, 1568],
  game: [523, 659, 784, 1047, 784, 1047],
};
const NOTE = 0.13;
const VOLUME = 0.08;
let audio;

export function play(tune) {
  if (!("sounds" in document.documentElement.dataset) || document.hidden) return;
  // A browser would hold back notes that come before the first tap, and then play them all at once.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES[tune].forEach((frequency, nth) => {
    const start = audio.currentTime + nth * NOTE;
    const note = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setTargetAtTime(VOLUME, start, 0.005);
    fade.gain.setTargetAtTime(0, start + 0.04, 0.06);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}
