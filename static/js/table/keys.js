// What a key means, whatever the keyboard.

const isDigit = (point) => /\p{Nd}/u.test(String.fromCodePoint(point));

/** A digit from 0 to 9 or a Latin letter where the key gives one, and otherwise the key's own name. */
export function keyOf({ key, code }) {
  if (/^\p{Nd}$/u.test(key)) {
    // Unicode keeps each script's digits in a run that starts at its zero.
    let zero = key.codePointAt(0);
    while (isDigit(zero - 1)) zero--;
    return String((key.codePointAt(0) - zero) % 10);
  }
  // By its place: a French keyboard's top row needs Shift for digits, and an Arabic one has no S.
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  const isOtherScript = /^\P{Script=Latin}$/u.test(key) && /\p{L}|\p{M}/u.test(key);
  return place && (/\d/.test(place) || isOtherScript) ? place : key;
}
