// Closes the suit picker on a choice, so that it does not cover the others' moves.

document.addEventListener("click", ({ target }) => {
  target.closest(".suit-picker [name=move]")?.closest("[popover]").hidePopover();
});
