// Gathers a child's first two pictures in the page, and sends them with the third.

const form = document.querySelector("form.picture-pad");
const slots = [...form.querySelectorAll(".slot")];
let sent = false;

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  const empty = slots.filter((slot) => !slot.firstElementChild);
  if (sent || button.ariaPressed === "true") return event.preventDefault();

  button.ariaPressed = "true";
  const [picture, name] = [...button.children].map((part) => part.cloneNode(true));
  name.className = "spoken";
  empty[0].append(picture, name);
  sent = empty.length === 1;
  if (sent) return;

  event.preventDefault();
  empty[0].append(Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }));
});

function clear() {
  sent = false;
  for (const slot of slots) slot.replaceChildren();
  for (const button of form.querySelectorAll("[aria-pressed]")) button.ariaPressed = "false";
}

form.querySelector("[data-clear]").addEventListener("click", (event) => {
  event.preventDefault();
  clear();
});

// Back must not show the next child what was tapped.
addEventListener("pagehide", clear);
