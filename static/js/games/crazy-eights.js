// Closes the suit picker once a choice is on its way, so that it does not cover the others' moves.

document.getElementById("play").addEventListener("htmx:beforeSend", () => {
  document.querySelector(".suit-picker[open]")?.close();
});
