// The table on a narrow screen: four tabs, and a glimpse of each new entry while the log is out of sight.
(() => {
  const PEEK_MS = 6000;
  const panes = document.querySelector(".panes");
  const peek = document.getElementById("peek");
  const unread = document.getElementById("unread");
  let hiding;

  function show(tab) {
    panes.dataset.showing = tab;
    for (const button of document.querySelectorAll(".tabs button")) button.ariaPressed = button.dataset.tab === tab;
    if (tab !== "log") return;
    unread.textContent = "";
    unread.classList.remove("is-for-me");
  }

  document.addEventListener("click", ({ target }) => {
    const tab = target.closest("#peek") ? "log" : target.closest("[data-tab]")?.dataset.tab;
    if (tab) show(tab);
    if (target.closest(".desk-switch button")) panes.querySelector(`[data-pane=${tab}] > .desk-switch button`).focus();
    if (target.closest("#peek")) document.getElementById(peek.dataset.card)?.scrollIntoView({ block: "nearest" });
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

  // What has been undone is not left on show.
  document.addEventListener("log-entry", () => {
    if (document.getElementById(peek.dataset.card)?.matches(".undone")) peek.hidden = true;
  });

  document.addEventListener("new-card", ({ target: card }) => {
    // A private message is shown even to someone who is typing or reading far back, and stays until the next tap.
    const isForMe = card.matches(".is-for-me");
    const isScrolledPast = card.getBoundingClientRect().bottom < card.closest(".pane").getBoundingClientRect().top;
    if (card.matches(".as-divider")) return; // the strip tells of turns
    if (card.offsetParent && !(isForMe && isScrolledPast)) return;
    if (!card.offsetParent) {
      unread.textContent = Number(unread.textContent) + 1;
      if (isForMe) unread.classList.add("is-for-me");
    }
    if (card.matches(".is-call")) return; // whoever is called on has a prompt
    const isTyping = document.activeElement.selectionStart != null;
    if (!isForMe && (isTyping || (!peek.hidden && peek.querySelector(".is-for-me")))) return;
    peek.dataset.card = card.id;
    const copy = card.cloneNode(true);
    for (const part of copy.querySelectorAll(".foot, details, button, .card")) part.remove();
    copy.removeAttribute("id");
    peek.replaceChildren(copy);
    peek.hidden = false;
    clearTimeout(hiding);
    if (!isForMe) hiding = setTimeout(() => (peek.hidden = true), PEEK_MS);
  });
})();
