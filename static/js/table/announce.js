// Tells screen readers, and anything listening for "table:said", what has happened: once and in order.

const LINES_KEPT = 30;
const log = document.getElementById("announcer");

export function announce(words) {
  const line = document.createElement("p");
  line.textContent = words;
  log.append(line);
  if (log.children.length > LINES_KEPT) log.firstElementChild.remove();
  log.dispatchEvent(new CustomEvent("table:said", { bubbles: true, detail: words }));
}
