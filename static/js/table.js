// The table on a narrow screen: three tabs, and a glimpse of each new entry while the log is out of sight.
(() => {
  const PEEK_MS = 6000;
  const panes = document.querySelector(".panes");
  const peek = document.getElementById("peek");
  const unread = document.getElementById("unread");
  let hiding;

  function show(tab) {
    panes.dataset.showing = tab;
    for (const button of document.querySelectorAll(".tabs button")) button.ariaPressed = button.dataset.tab === tab;
    if (tab === "log") unread.textContent = "";
  }

  document.addEventListener("click", ({ target }) => {
    const tab = target.closest("#peek") ? "log" : target.closest("[data-tab]")?.dataset.tab;
    if (tab) show(tab);
    peek.hidden = true;
  });

  // The list follows the turn, unless someone is using it.
  let acting = document.getElementById("turn-bar").dataset.acting;
  document.addEventListener("table-changed", () => {
    const before = acting;
    acting = document.getElementById("turn-bar").dataset.acting;
    if (acting === before || document.querySelector("#cast:hover, #cast details[open]")) return;
    document.querySelector("#encounter [aria-current]")?.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("new-card", ({ target: card }) => {
    if (card.offsetParent || card.matches(".as-divider")) return; // the strip tells of turns
    unread.textContent = Number(unread.textContent) + 1;
    if (document.activeElement.selectionStart != null) return; // someone is typing
    const copy = card.cloneNode(true);
    for (const part of copy.querySelectorAll(".foot, details, button, .card")) part.remove();
    copy.removeAttribute("id");
    peek.replaceChildren(copy);
    peek.hidden = false;
    clearTimeout(hiding);
    hiding = setTimeout(() => (peek.hidden = true), PEEK_MS);
  });
})();
