// The roll form asks for itself again when the feed says that its roll is touched, and outlives a visit to another page.
(() => {
  const refresher = () => document.getElementById("refresher");
  const isRefresh = (detail) => detail.requestConfig.verb === "get" && detail.xhr.responseText.includes('id="refresher"');
  const storageKey = `roll-form ${refresher().getAttribute("hx-get")}`;
  // A link that names a roll wins over what the form held before.
  let restoring = /[?&](actor|action)=/.test(location.search) ? null : sessionStorage.getItem(storageKey);
  let listsAreStale = false;
  let askAgain = false;

  document.addEventListener("table-changed", ({ detail: { changed } }) => {
    listsAreStale ||= changed.includes("roll-form");
    const asking = document.querySelector(".htmx-request:is(#refresher, [hx-sync^='#refresher'])");
    const touched = refresher().dataset.dependsOn.split(" ").some((ref) => changed.includes(ref));
    if (asking) askAgain = true; // the reply on its way may be older than this change, or about another roll
    else if (listsAreStale || touched) htmx.trigger(refresher(), "refresh");
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt !== refresher()) return;
    if (restoring) {
      for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
      for (const [name, value] of new URLSearchParams(restoring)) detail.formData.append(name, value);
    }
    if (restoring || listsAreStale) detail.formData.set("whole", "");
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isRefresh(detail)) return;
    restoring = null;
    if (askAgain) setTimeout(() => htmx.trigger(refresher(), "refresh"));
    else if (!detail.xhr.responseText.includes("data-keep")) listsAreStale = false;
    askAgain = false;
  });
  document.addEventListener("input", ({ target }) => target.closest("#roller") && (restoring = null), true);

  addEventListener("pagehide", () => {
    const held = new FormData(document.getElementById("roller"));
    held.delete("dice");
    if (held.has("actor")) sessionStorage.setItem(storageKey, restoring ?? new URLSearchParams(held));
  });
  if (restoring) document.addEventListener("DOMContentLoaded", () => htmx.trigger(refresher(), "refresh"));
})();
