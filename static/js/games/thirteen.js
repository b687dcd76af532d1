// Times a pair quietly. A child has mostly found both cards before tapping either,
// so the time runs from when the cards last changed, and not from the first tap.

const KEY = "cards-laid";
const laid = () => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

function noteLayout() {
  const misses = document.querySelector("#panel [data-misses]")?.dataset.misses ?? 0;
  const key = `${location.pathname} ${document.getElementById("screen").dataset.events} ${misses}`;
  if (laid().key !== key) sessionStorage.setItem(KEY, JSON.stringify({ key, at: Date.now() }));
}

noteLayout();
document.addEventListener("table:shown", noteLayout);

document.getElementById("play").addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  if (formData.get("move")?.startsWith("pair ")) formData.set("milliseconds", Date.now() - laid().at);
});
