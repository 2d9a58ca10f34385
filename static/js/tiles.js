// A tap on a tile asks for the form with that tile armed. Focus follows it into the panel, and back out.
(() => {
  const byId = (id) => document.getElementById(id);
  const shown = () => `${byId("actor")?.value} ${byId("armed-name")?.textContent}`;
  let tapped = null;
  let lastShown = shown();
  let closeWatcher = null;

  function arm(key) {
    byId("arm").value = key;
    htmx.trigger(byId("refresher"), "refresh");
  }

  const isBottomSheet = () => byId("armed") && getComputedStyle(byId("armed")).position === "fixed";

  // Android's Back puts a bottom sheet away, and does not leave the page. So does Escape, wherever the focus is.
  function watchForClose() {
    if (!isBottomSheet() || byId("armed").hidden) {
      closeWatcher?.destroy();
      closeWatcher = null;
    } else if (!closeWatcher && window.CloseWatcher) {
      closeWatcher = new CloseWatcher();
      closeWatcher.onclose = () => {
        closeWatcher = null;
        byId("disarm")?.click();
      };
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-arm]");
    if (!button) return;
    tapped = button.dataset.arm === "nothing" ? document.querySelector(".tile[aria-pressed=true]") : button;
    arm(button.dataset.arm);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]") && event.target.closest("#roller") && !closeWatcher) byId("disarm")?.click();
    if (event.key === "Enter" && event.target.id === "find") event.preventDefault(); // it searches, and must not roll
  });

  // On the desk, a row of tiles goes wholly under the plan, or out of the pane, and leaves no sliver.
  function scrollPastCutRow(pane) {
    const edge = Math.max(pane.getBoundingClientRect().top, pane.querySelector("#plan")?.getBoundingClientRect().bottom ?? 0);
    const pieces = pane.querySelectorAll(":is(.tile, .acting, .tile-group > .eyebrow, #rare-tiles > summary):not(details:not([open]) > :not(summary) *)");
    const boxes = [...pieces].map((each) => each.getBoundingClientRect());
    const cut = boxes.find(({ top, bottom }) => top < edge && edge < bottom);
    if (cut) pane.scrollBy(0, Math.ceil(cut.bottom - edge));
  }

  function bringIntoView() {
    const armed = byId("armed");
    if (!armed || isBottomSheet()) return;
    armed.scrollIntoView({ block: "nearest" });
    if (armed.closest(".pane")) scrollPastCutRow(armed.closest(".pane"));
  }

  addEventListener("load", bringIntoView);
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (!detail.requestConfig?.elt.matches("#refresher, [hx-sync^='#refresher']")) return;
    if (tapped) (byId("armed-name") ?? tapped).focus({ preventScroll: true });
    if (shown() !== lastShown) bringIntoView();
    [tapped, lastShown] = [null, shown()];
    watchForClose();
  });

  // A bottom sheet makes way for the result, and a step or a way to a place is not one to take twice.
  function putAwayAfterRoll() {
    const isOnceOnly = document.querySelector("#armed.is-step") || document.querySelector("#armed [name=o-to]")?.value;
    if (!isBottomSheet() && !isOnceOnly) return false;
    tapped = document.querySelector(".tile[aria-pressed=true]");
    byId("armed").hidden = byId("scrim").hidden = true;
    arm("rolled");
    return true;
  }

  watchForClose();
  window.tileBoard = { arm, putAwayAfterRoll };
})();
