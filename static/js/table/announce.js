// Tells screen readers, and anything listening for "table:said", what has happened: once and in order.

const LINES_KEPT = 30;
const log = document.getElementById("announcer");

/** A `fleeting` line is soon out of date, so a voice that is busy may leave it out. */
export function announce(words, { fleeting = false } = {}) {
  const line = document.createElement("p");
  line.textContent = words;
  log.append(line);
  if (log.children.length > LINES_KEPT) log.firstElementChild.remove();
  log.dispatchEvent(new CustomEvent("table:said", { bubbles: true, detail: { words, fleeting } }));
}
