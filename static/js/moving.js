// A tap on a place of the plan sends the armed action there if it goes to a place, and otherwise arms a move.
document.addEventListener("click", ({ target }) => {
  const place = target.closest("[data-move-to]")?.dataset.moveTo;
  if (!place || !document.getElementById("roller")) return;
  const choice = document.querySelector("#armed:not([hidden], .is-step) [name=o-to]");
  if (!choice) return tileBoard.tap(target.closest("[data-move-to]"), `move:${place}`);
  choice.value = place;
  choice.dispatchEvent(new Event("change", { bubbles: true }));
});
