// The cards of the live log.
(() => {
  const MOST_CARDS = 40;
  const log = document.getElementById("log");
  const announcer = document.getElementById("announcer");
  const olderAddress = document.getElementById("feed").dataset.older;
  let afterGap = false;

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  function settle(element) {
    htmx.process(element);
    htmx.trigger(element, "htmx:load");
  }

  // Drops the oldest cards, and leaves a way back to them. Someone reading far back gets more room.
  function trim(always) {
    const cards = log.querySelectorAll(":scope > .card");
    if (!always && cards.length <= MOST_CARDS + 20) return;
    const last = cards[Math.min(cards.length, MOST_CARDS) - 1];
    const reading = cards.length < 10 * MOST_CARDS && last.getBoundingClientRect().top < innerHeight && last.offsetParent;
    if (!always && reading) return;
    while (last.nextSibling) last.nextSibling.remove();
    const older = parse('<button class="older" hx-swap="outerHTML" hx-sync="this:drop">Show older entries</button>');
    older.setAttribute("hx-get", `${olderAddress}&before=${last.id.slice(2)}`);
    log.append(older);
    settle(older);
  }

  function replace(old, card) {
    if (old.querySelector(":scope > .throws > details[open]")) card.querySelector(":scope > .throws > details")?.setAttribute("open", "");
    const focused = old.contains(document.activeElement);
    old.replaceWith(card);
    settle(card);
    if (focused) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  // `above` names the card that a newly revealed one goes above. It is empty for the oldest of all.
  function update({ html, above }) {
    const card = parse(html);
    const old = document.getElementById(card.id);
    if (old) return replace(old, card);
    if (above) document.getElementById(`e-${above}`)?.before(card);
    else if (above === "" && !log.querySelector(":scope > .older")) log.append(card);
    if (card.parentNode === log) settle(card);
  }

  function add(html, { early = false } = {}) {
    const card = parse(html);
    const old = document.getElementById(card.id);
    if (old) {
      // One that came early, in the reply to its roll, now takes its true place.
      if (!early && old.hasAttribute("data-early")) log.prepend(old);
      if (!early) replace(old, card);
      return;
    }
    card.classList.add("fresh");
    card.toggleAttribute("data-early", early);
    log.querySelector(":scope > .empty")?.remove();
    log.prepend(card);
    settle(card);
    trim(afterGap);
    afterGap = false;
    htmx.trigger(card, "new-card");
  }

  document.addEventListener("log-entry", ({ detail: { html, says, updates } }) => {
    updates.forEach(update);
    if (html) add(html);
    announcer.append(Object.assign(document.createElement("p"), { textContent: says }));
    if (announcer.children.length > 5) announcer.firstChild.remove();
  });
  document.addEventListener("own-card", ({ detail }) => add(detail.card, { early: true }));
  document.addEventListener("log-renamed", () => htmx.ajax("GET", olderAddress, { source: log, target: log, swap: "innerHTML" }));
  document.addEventListener("log-gap", () => {
    log.replaceChildren();
    afterGap = true;
  });
})();
