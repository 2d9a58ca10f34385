// Brings new prompts into view without covering the field in use, or moving what someone is about to press.
// Where a phone has no room for that, they are held back behind a button in the strip until the pane is left alone.
(() => {
  const HANDS_OFF_MS = 1500;
  const panes = document.querySelector(".panes");
  const dock = document.getElementById("prompts");
  const alertButton = document.getElementById("prompt-alert");
  const ordering = new CSSStyleSheet();
  const promptIds = () => [...dock.children].map((prompt) => prompt.getAttribute("id")).filter(Boolean);
  let newestFirst = promptIds();
  let lastTouched = -Infinity;
  let isCovered = false;
  let retry;

  function wouldGetInTheWay() {
    if (!document.querySelector(".tabs").offsetParent) return false;
    if (document.getElementById("armed")?.checkVisibility()) return true;
    const field = document.activeElement.closest(".pane :is(input, select, textarea):not([type=checkbox], [type=radio])");
    if (!field) return performance.now() - lastTouched < HANDS_OFF_MS;
    const dockTop = document.querySelector(".tabs").getBoundingClientRect().top - Math.min(dock.scrollHeight, innerHeight / 2);
    const keyboardIsUp = visualViewport.height < 0.8 * innerHeight;
    return keyboardIsUp || field.getBoundingClientRect().bottom > dockTop - 16;
  }

  function hold(held) {
    clearTimeout(retry);
    panes.classList.toggle("holds-prompts", held);
    alertButton.hidden = !held;
    if (held) retry = setTimeout(() => hold(dock.children.length > 0 && wouldGetInTheWay()), 250);
  }

  // The dock grows upwards, so those that were there stay put if new ones go on top.
  function putOnTop(arrived) {
    newestFirst = [...arrived, ...newestFirst.filter((id) => document.getElementById(id))];
    ordering.replaceSync(newestFirst.map((id, place) => `#${CSS.escape(id)} { order: ${place} }`).join(""));
  }

  document.addEventListener("table-changed", () => {
    const arrived = promptIds().filter((id) => !newestFirst.includes(id));
    putOnTop(arrived);
    if (!arrived.length) return;
    if (!dock.matches(":hover, :focus-within")) dock.scrollTop = 0;
    hold(wouldGetInTheWay());
  });

  // A bottom sheet that opens over the dock, at a tap or as the page comes back, must not bury what is waiting.
  document.addEventListener("htmx:afterSettle", () => {
    const wasCovered = isCovered;
    isCovered = Boolean(document.getElementById("scrim")?.checkVisibility());
    if (isCovered && !wasCovered && dock.querySelector("button")) hold(true);
  });

  // A press that sends something is the end of what they were doing.
  for (const name of ["pointerdown", "touchmove"]) {
    document.addEventListener(name, ({ target }) => (lastTouched = target.closest(".pane") ? performance.now() : -Infinity), { passive: true });
  }
  document.addEventListener("submit", () => (lastTouched = -Infinity), true);

  alertButton.addEventListener("click", () => {
    document.getElementById("disarm")?.click();
    hold(false);
    document.getElementById(newestFirst[0])?.querySelector("button, a")?.focus();
  });
  dock.addEventListener("focusin", () => hold(false));
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, ordering];
})();
