// Keeps each [data-refresh] part of a page as a reload would show it.

const EVERY = 2500;
const TIMEOUT = 8000;

async function refresh(part) {
  const warning = document.getElementById("offline");
  try {
    if (document.hidden) return;
    const request = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT) };
    const reply = await fetch(part.dataset.refresh, request);
    if (reply.redirected || reply.status === 404) return location.reload();
    if (reply.ok) Idiomorph.morph(part, await reply.text(), { morphStyle: "innerHTML" });
    if (warning) warning.hidden = reply.ok;
  } catch {
    if (warning) warning.hidden = false;
  } finally {
    setTimeout(refresh, EVERY, part);
  }
}

for (const part of document.querySelectorAll("[data-refresh]")) setTimeout(refresh, EVERY, part);
