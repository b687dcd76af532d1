// Keeps the keyboard's place at the table through every update.

const MARGIN = 16;

/** Leaves the focus on `focused` if that can still be used, and otherwise moves it to the next thing to do. */
export function keepFocus(screen, focused) {
  const again = focused.isConnected ? focused : focused.id && document.getElementById(focused.id);
  const usable = again && screen.contains(again) && again.matches("button:enabled, input, a[href]");
  const next = usable
    ? again
    : (screen.querySelector("[data-keep]") ??
      screen.querySelector("[data-first]:enabled") ??
      screen.querySelector("#felt button:enabled, #panel button:enabled") ??
      screen.querySelector("#prompt"));
  if (next !== document.activeElement) focusOn(next);
}

/** A zoomed page scrolls to show it. The browser's own scrolling would shift the cards within the felt too. */
export function focusOn(element) {
  element.focus({ preventScroll: true });
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0) scrollBy(0, top - MARGIN);
  else if (bottom > innerHeight) scrollBy(0, bottom - innerHeight + MARGIN);
}
