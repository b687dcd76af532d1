// Offers the browser's time zone to a new group, copies links, and ticks a whole list.

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", async () => {
    const input = document.getElementById(button.dataset.copies);
    input.select();
    // Plain http has no clipboard; the link is then left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(input.value);
    button.textContent = button.dataset.done;
  });
}

for (const button of document.querySelectorAll("[data-ticks]")) {
  button.addEventListener("click", () => {
    for (const box of document.getElementsByName(button.dataset.ticks)) box.checked = true;
  });
}
