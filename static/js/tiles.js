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

  function bringIntoView() {
    if (!isBottomSheet()) byId("armed")?.scrollIntoView({ block: "nearest" });
  }

  addEventListener("load", bringIntoView);
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (!detail.requestConfig?.elt.matches("#refresher, [hx-sync^='#refresher']")) return;
    if (tapped) (byId("armed-name") ?? tapped).focus({ preventScroll: true });
    if (shown() !== lastShown) bringIntoView();
    [tapped, lastShown] = [null, shown()];
    watchForClose();
  });

  // A bottom sheet makes way for the result, and a step is not one to take twice.
  function putAwayAfterRoll() {
    if (!isBottomSheet() && !document.querySelector("#armed.is-step")) return false;
    tapped = document.querySelector(".tile[aria-pressed=true]");
    byId("armed").hidden = byId("scrim").hidden = true;
    arm("rolled");
    return true;
  }

  watchForClose();
  window.tileBoard = { arm, putAwayAfterRoll };
})();
