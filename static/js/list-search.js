// A search box marked data-searches hides the items of that list which lack any of the words typed.
(() => {
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/−/g, "-").toLowerCase();

  function narrow(box) {
    const words = folded(box.value).split(/\s+/).filter(Boolean);
    const items = [...document.getElementById(box.dataset.searches).children];
    for (const item of items) {
      const text = folded(item.dataset.words ?? item.textContent);
      item.hidden = !words.every((word) => text.includes(word));
    }
    const found = items.filter((item) => !item.hidden).length;
    const said = found ? `${found} of ${items.length}` : "Nothing has all of those words.";
    document.getElementById(`${box.id}-found`).textContent = words.length ? said : "";
  }

  const narrowAll = () => document.querySelectorAll("[data-searches]").forEach(narrow);
  document.addEventListener("input", ({ target }) => target.dataset.searches && narrow(target));
  // A reply shows every item again.
  document.addEventListener("htmx:afterSwap", narrowAll);
  addEventListener("pageshow", narrowAll);
})();
