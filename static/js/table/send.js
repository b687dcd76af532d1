// Sends the form's posts, and sends them again until the server has answered.

import { thinkingTime } from "./pad.js";
import { isPlayingBack, present } from "./screen.js";

const LONGEST_WAIT = 5000;
const form = document.getElementById("play");
const warning = document.getElementById("connection");
let unanswered = null;
let wait = 0;

// crypto.randomUUID needs HTTPS, which a classroom's own network may not have.
const newRequestId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

form.addEventListener("htmx:configRequest", (event) => {
  const { formData } = event.detail;
  if (unanswered || isPlayingBack()) {
    event.preventDefault();
    return;
  }
  formData.set("request", newRequestId());
  if (formData.get("do") === "answer") formData.set("milliseconds", thinkingTime());
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, requestConfig } }) => {
  if (target !== form && target !== warning) return;
  if (xhr.status === 0 || xhr.status === 429 || xhr.status >= 500) {
    retry(requestConfig.formData);
    return;
  }
  unanswered = null;
  wait = 0;
  warning.hidden = true;
  if (xhr.status !== 200) location.reload();
  else if (xhr.responseText) present(xhr.responseText);
});

// The request keeps its id, so one that did reach the server is not counted again.
function retry(values) {
  unanswered = values;
  warning.hidden = false;
  wait = Math.min(wait + 700, LONGEST_WAIT);
  setTimeout(() => htmx.ajax("POST", form.action, { source: warning, values, swap: "none" }), wait);
}
