// The live log. One stream a page, closed while the tab is hidden, and resumed from the last entry seen.
(() => {
  const MOST_CARDS = 40;
  const SILENCE_MS = 50000; // the server beats every 20 s
  const banner = document.getElementById("feed");
  const log = document.getElementById("log");
  const announcer = document.getElementById("announcer");
  let cursor = banner.dataset.cursor;
  let stream, timer, refreshing, wait = 250;

  function warn(text) {
    banner.textContent = text;
    banner.hidden = !text;
    banner.dataset.state = text ? "down" : "live";
  }

  // A burst of entries asks for one refresh.
  function refresh() {
    refreshing ??= setTimeout(() => {
      refreshing = null;
      htmx.trigger(document.body, "table-changed");
    }, 40);
  }

  function card(html) {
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
    const older = card('<button class="older" hx-swap="outerHTML" hx-sync="this:drop">Show older entries</button>');
    older.setAttribute("hx-get", `${banner.dataset.older}&before=${last.id.slice(2)}`);
    log.append(older);
    settle(older);
  }

  let gap = false;
  function show({ id, html, says, updates }) {
    for (const update of updates.map(card)) {
      const old = document.getElementById(update.id);
      if (!old) continue;
      if (old.querySelector(":scope > details[open]")) update.querySelector(":scope > details")?.setAttribute("open", "");
      const focused = old.contains(document.activeElement);
      old.replaceWith(update);
      settle(update);
      if (focused) Object.assign(update, { tabIndex: -1 }).focus({ preventScroll: true });
    }
    if (html && !document.getElementById(`e-${id}`)) {
      const fresh = card(html);
      fresh.classList.add("fresh");
      log.querySelector(":scope > .empty")?.remove();
      log.prepend(fresh);
      settle(fresh);
      trim(gap);
      gap = false;
      htmx.trigger(fresh, "new-card");
    }
    announcer.append(Object.assign(document.createElement("p"), { textContent: says }));
    if (announcer.children.length > 5) announcer.firstChild.remove();
  }

  const handlers = {
    ready() {
      wait = 250;
      warn("");
      refresh();
    },
    entry(entry) {
      cursor = entry.id;
      if (log) show(entry);
      if (entry.changes) refresh();
    },
    gap() {
      log?.replaceChildren();
      gap = true;
    },
    changed() {
      refresh();
      handlers.presence();
    },
    presence: () => htmx.trigger(document.body, "presence"),
    beat() {},
    gone: () => location.reload(),
    full() {
      stop();
      warn("This table is open on too many screens. Close one, then reload.");
    },
  };

  const address = () => `${banner.dataset.url}&after=${cursor}`;

  function stop() {
    stream?.close();
    clearTimeout(timer);
  }

  function lost() {
    stop();
    warn("The connection is lost. Reconnecting: nothing will be missed.");
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, 4000);
    // A stream does not say why it failed. If this table is no longer ours, a reload will explain.
    if (wait === 1000) fetch(address(), { method: "HEAD" }).then(({ status }) => status === 404 && location.reload(), () => {});
  }

  function connect() {
    stop();
    if (document.hidden) return;
    stream = new EventSource(address());
    stream.onerror = lost;
    timer = setTimeout(lost, SILENCE_MS);
    for (const [name, handle] of Object.entries(handlers)) {
      stream.addEventListener(name, ({ data }) => {
        clearTimeout(timer);
        timer = setTimeout(lost, SILENCE_MS);
        handle(JSON.parse(data));
      });
    }
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", connect);
})();
