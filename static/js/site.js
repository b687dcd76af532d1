// Small behaviours that any page can ask for with a data attribute.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.matches("dialog, [data-closes]")) target.closest("dialog").close();
});
