// Changing language fetches the page again. What was chosen or typed, and not yet saved, goes with it.

const KEY = "unsaved-choices";
const NEVER_KEPT = ["hidden", "password", "file"];
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const read = (control) => (isTicked(control) ? control.checked : control.value);

function controls() {
  const all = document.querySelectorAll("main form :is(input, select, textarea)[name]");
  const kept = [...all].filter((control) => !NEVER_KEPT.includes(control.type));
  return kept.map((control) => [JSON.stringify([control.id, control.name, isTicked(control) && control.value]), control]);
}

function restore(values) {
  for (const [key, control] of controls()) {
    if (!(key in values) || read(control) === values[key]) continue;
    if (control.type === "radio" && !values[key]) continue;
    control[isTicked(control) ? "checked" : "value"] = values[key];
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

document.addEventListener("submit", ({ target }) => {
  if (!target.matches("form.languages")) return;
  const values = Object.fromEntries(controls().map(([key, control]) => [key, read(control)]));
  sessionStorage.setItem(KEY, JSON.stringify({ page: location.pathname + location.search, values }));
});

const { page, values } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
sessionStorage.removeItem(KEY);
if (page === location.pathname + location.search) {
  // A choice may fetch more of the form, as a game does its house rules, so it is done again until a person acts.
  const again = () => restore(values);
  document.addEventListener("htmx:afterSettle", again);
  for (const act of ["pointerdown", "keydown"]) {
    document.addEventListener(act, () => document.removeEventListener("htmx:afterSettle", again), { once: true });
  }
  addEventListener("load", again);
}
