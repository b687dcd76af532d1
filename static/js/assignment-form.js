// Niceties of the assignment form, which also works without them.

const form = document.querySelector(".assignment-form");
const usualTargets = JSON.parse(document.getElementById("usual-targets").textContent);
let unit = form.elements.unit.value;

// Twenty sums is a lesson and twenty rounds is an afternoon, so an untouched goal follows its unit.
form.addEventListener("change", ({ target }) => {
  if (target.name !== "unit") return;
  const goal = form.elements.target;
  if (Number(goal.value) === usualTargets[unit]) goal.value = usualTargets[target.value];
  unit = target.value;
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (form.querySelector("details[open]")) detail.parameters.rules_open = "on";
});
