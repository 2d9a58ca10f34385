// The live plan. It stands above the roller on a desk and in the Scene tab on a phone, and measures from whoever the roller has acting.
(() => {
  const plan = document.getElementById("plan");
  const desk = matchMedia("(width >= 64rem)");

  function settle() {
    document.querySelector(`[data-pane=${desk.matches ? "roll" : "cast"}]`).prepend(plan);
  }

  const onPlan = (ref) => (ref ? plan.querySelector(`[data-ref="${CSS.escape(ref)}"]`) : null);

  // The list has an item for each card and each line, in the same order, with its distance to every other.
  function measure() {
    const actor = document.querySelector("#roller [name=actor]")?.value;
    const from = onPlan(actor) || onPlan(plan.querySelector("details")?.dataset.measuredFrom);
    const items = [...plan.querySelectorAll("#plan-list li")];
    if (!items.length) return;
    const origin = items.indexOf(from?.closest("li"));
    const distances = items[origin]?.dataset.distances.split("|") ?? [];
    const [cards, lines] = [plan.querySelectorAll("foreignObject"), plan.querySelectorAll(".plan-measures line")];
    items.forEach((item, number) => {
      for (const holder of [item, cards[number]]) holder.querySelector("[data-distance]").textContent = distances[number] ?? "";
      cards[number].classList.toggle("is-origin", number === origin);
      const start = lines[origin] ?? lines[number];
      lines[number].setAttribute("x1", start.getAttribute("x2"));
      lines[number].setAttribute("y1", start.getAttribute("y2"));
    });
    document.getElementById("plan-origin").textContent = from ? `Distances from ${from.textContent}` : "";
  }

  // A tap on a place sends what is armed there, if it goes to places, and otherwise arms a move.
  document.addEventListener("click", ({ target }) => {
    const place = target.closest("#plan [data-place]")?.dataset.place;
    if (!place) return;
    document.querySelector(".tabs [data-tab=roll]").click();
    const choice = document.querySelector("#armed:not([hidden]) [name=o-to]");
    const focusChoice = () => document.querySelector("#armed [name=o-to]")?.focus();
    document.addEventListener("htmx:afterSwap", focusChoice, { once: true });
    if (!choice) return tileBoard.arm(`place:${place}`);
    choice.value = place;
    choice.dispatchEvent(new Event("change", { bubbles: true }));
  });

  desk.addEventListener("change", settle);
  for (const name of ["htmx:afterSwap", "table-changed"]) document.addEventListener(name, measure);
  settle();
  measure();
})();
