// Tells a shared table that its player is only reading, and tells the player when the others are waiting.

const EVERY = 5000;
const form = document.getElementById("keep-seat");

async function sayHere() {
  if (document.hidden) return;
  const reply = await fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => null);
  if (reply) form.querySelector(".notice").hidden = !reply.headers.has("Sumdeck-Awaited");
  if (reply?.type === "opaqueredirect") clearInterval(timer);
}

const timer = setInterval(sayHere, EVERY);
// A page that is left open must not keep its child signed in for ever.
setTimeout(clearInterval, 5 * 60 * 1000, timer);
sayHere();
