// Keeps the dossier current while it is in sight, and fetches it afresh whenever it comes back into sight.
(() => {
  const SOON_MS = 150;
  const AFTER_ROLLS_MS = 4000; // a roll can only add to what has been worked out, so a flurry of them is read once
  const dossier = document.getElementById("dossier");
  const isPane = Boolean(dossier.closest(".pane"));
  const on = (name, handler) => document.addEventListener(name, handler);
  let url = dossier.dataset.url;
  let timer, due, isFetching, isStale;

  async function refresh() {
    due = null;
    if (document.hidden || !dossier.offsetParent) return;
    if (isFetching || dossier.querySelector("[aria-busy]")) return refreshWithin(SOON_MS);
    isFetching = true;
    isStale = false;
    await htmx.ajax("GET", url, { source: dossier, target: dossier }).catch(() => {});
    isFetching = false;
  }

  function refreshWithin(ms) {
    if (due && due <= Date.now() + ms) return;
    clearTimeout(timer);
    due = Date.now() + ms;
    timer = setTimeout(refresh, ms);
  }

  // A reply that was drawn before a note was saved would put the old note back.
  on("htmx:beforeSend", ({ detail }) => dossier.contains(detail.requestConfig.elt.asked?.elt ?? null) && (isStale = true));
  dossier.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
    if (target !== dossier || !isStale) return;
    detail.shouldSwap = false;
    refreshWithin(SOON_MS);
  });
  on("htmx:afterRequest", ({ detail }) => detail.requestConfig?.asked?.elt?.closest("#dossier .piece") && refreshWithin(0));

  on("click", (event) => {
    if (event.target.closest("[data-tab=dossier]")) refreshWithin(0);
  });
  // The pane changes character in place, so these links do not leave the table.
  dossier.addEventListener("click", (event) => {
    const whose = isPane && event.target.closest(".whose a");
    if (!whose) return;
    event.preventDefault();
    event.stopPropagation();
    url = whose.dataset.url;
    refreshWithin(0);
  });

  on("log-entry", ({ detail }) => refreshWithin(/^\s*<article[^>]*\bis-(roll|turn|step)\b/.test(detail.html) ? AFTER_ROLLS_MS : SOON_MS));
  on("table-changed", () => refreshWithin(AFTER_ROLLS_MS));
  for (const name of ["log-gap", "log-renamed", "visibilitychange"]) on(name, () => refreshWithin(0));
  addEventListener("focus", () => refreshWithin(SOON_MS));
  addEventListener("pageshow", ({ persisted }) => persisted && refreshWithin(0));
})();
