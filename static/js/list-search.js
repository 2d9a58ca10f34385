// A search box marked data-searches hides the items of that list which lack any of the words typed.
// The items are those marked data-words, or else its children. A data-search-group goes when all of its items do.
(() => {
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/−/g, "-").toLowerCase();

  // What a search opens, the end of the search closes.
  const opened = new WeakSet();
  function unfold(fold, isSearching) {
    if (isSearching && !fold.open && fold.querySelector("[data-words]:not([hidden])")) {
      fold.open = true;
      opened.add(fold);
    } else if (!isSearching && opened.delete(fold) && !fold.hasAttribute("data-open")) {
      fold.open = false;
    }
  }

  function narrow(box) {
    const words = folded(box.value).split(/\s+/).filter(Boolean);
    const list = document.getElementById(box.dataset.searches);
    const marked = [...list.querySelectorAll("[data-words]")];
    const items = marked.length ? marked : [...list.children];
    for (const item of items) {
      const text = folded(item.dataset.words ?? item.textContent);
      item.hidden = !words.every((word) => text.includes(word));
    }
    for (const group of list.querySelectorAll("[data-search-group]")) group.hidden = !group.querySelector("[data-words]:not([hidden])");
    for (const fold of list.querySelectorAll("details:has([data-words])")) unfold(fold, words.length > 0);
    const found = items.filter((item) => !item.hidden).length;
    const said = found ? `${found} of ${items.length}` : "Nothing has all of those words.";
    document.getElementById(`${box.id}-found`).textContent = words.length ? said : "";
  }

  const narrowAll = () => document.querySelectorAll("[data-searches]").forEach(narrow);
  document.addEventListener("input", ({ target }) => target.dataset.searches && narrow(target));
  // Enter must not send a form that the box stands in.
  document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.dataset.searches && event.preventDefault());
  // A reply shows every item again.
  document.addEventListener("htmx:afterSwap", narrowAll);
  // Of a reply that removes the form which asked for it, only this event reaches the document.
  document.addEventListener("htmx:afterRequest", narrowAll);
  addEventListener("pageshow", narrowAll);
})();
