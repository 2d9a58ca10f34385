// Shows one section of the builder at a time. The address names it, so a reload and the browser's Back keep the place.
(() => {
  const sections = () => [...document.querySelectorAll(".builder-section")];
  const named = () => document.getElementById(location.hash.slice(1))?.closest(".builder-section");
  let current = named() ?? sections()[0];

  // A reply draws the navigation afresh, so this runs after each.
  function mark() {
    for (const section of sections()) {
      const link = document.getElementById(`to-${section.id}`);
      section.toggleAttribute("data-shown", section === current);
      link.ariaCurrent = section === current ? "step" : null;
      link.classList.toggle("has-unsaved", Boolean(section.querySelector(".failed, .slot .error")));
    }
  }

  function show(section) {
    if (section === current) return;
    current = section;
    mark();
    section.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  // A field with no control of its own has a row.
  function leadTo(id) {
    const field = document.getElementById(id) ?? document.getElementById(`${id}-row`);
    if (!field) return;
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    for (const search of field.closest("[hidden]") ? current.querySelectorAll("[data-searches]") : []) {
      search.value = "";
      search.dispatchEvent(new Event("input", { bubbles: true }));
    }
    (field.querySelector("input:not([type=hidden]), button") ?? field).focus({ preventScroll: true });
    field.scrollIntoView({ block: "center" });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#builder a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const unsaved = link.matches(".is-unsaved") && document.querySelector("#builder :is(.failed, .slot:has(.error))");
    const section = unsaved ? unsaved.closest(".builder-section") : document.getElementById(link.hash.slice(1));
    if (!section) return;
    if (section !== current) history.pushState(null, "", `#${section.id}`);
    show(section);
    if (unsaved || link.dataset.field) leadTo(link.dataset.field ?? unsaved.getAttribute("id"));
  });
  addEventListener("hashchange", () => show(named() ?? (location.hash ? current : sections()[0])));
  for (const name of ["htmx:afterSwap", "htmx:afterRequest"]) document.addEventListener(name, mark);
  mark();
})();
