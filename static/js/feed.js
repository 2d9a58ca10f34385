// Follows the table: new entries for the log, and the parts of the page that have changed.
// It uses a stream, and long polling where a proxy holds streams back. Both rest while the tab is hidden,
// unless it is a player's, who is to be told there when their turn comes.
(() => {
  const SILENCE_MS = 50000; // the server beats every 20 s
  const HELD_BACK_MS = 1200; // a stream starts with an event, so one that is silent for this long is being held back
  const banner = document.getElementById("feed");
  let cursor = banner.dataset.cursor;
  let digest = ""; // of all that the page shows, so that a new connection need not send it again
  let hangUp = () => {};
  let timer, wait = 250;

  // A browser has few connections to one server, so of a player's hidden tabs only the one last used listens.
  const otherTabs = new BroadcastChannel(new URL(banner.dataset.url, location).pathname);
  const awaitsTurns = Boolean(document.getElementById("turn-alerts"));
  let listensWhileHidden = awaitsTurns;

  const tell = (name, detail) => htmx.trigger(document.body, name, detail);
  const address = () => `${banner.dataset.url}&after=${cursor}&digest=${digest}`;

  function show(transport, warning = "") {
    banner.textContent = warning;
    banner.hidden = !warning;
    banner.dataset.state = warning ? "down" : "live";
    banner.dataset.transport = transport;
    if (!warning) wait = 250;
  }

  const handlers = {
    ready: () => show("stream"),
    entry(entry) {
      cursor = entry.id;
      tell("log-entry", entry);
    },
    update({ html, changed, digest: fresh }) {
      if (html) htmx.swap(document.body, html, { swapStyle: "patch" }, { contextElement: document.body });
      digest = fresh;
      tell("table-changed", { changed });
      // At a table too large to list whole, a place can be made for a character that this page has never shown.
      if (document.querySelector("#cast [data-keep]")) {
        digest = "";
        connect();
      }
    },
    gap: () => tell("log-gap"),
    renamed: () => tell("log-renamed"),
    beat() {},
    gone() {
      stop();
      location.reload();
    },
    full() {
      stop();
      show("none", "This table is open on too many screens. Close one, then reload.");
    },
  };

  function stop() {
    hangUp();
    clearTimeout(timer);
  }

  function unlessHeardWithin(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function lost() {
    stop();
    show("none", "The connection is lost. Reconnecting: nothing will be missed.");
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, 4000);
    // A stream does not say why it failed. If this table is no longer ours, a reload will explain.
    if (wait === 1000) fetch(address(), { method: "HEAD" }).then(({ status }) => status === 404 && handlers.gone(), () => {});
  }

  async function poll() {
    stop();
    const request = new AbortController();
    hangUp = () => request.abort();
    try {
      while (!request.signal.aborted) {
        unlessHeardWithin(SILENCE_MS, lost);
        const reply = await fetch(`${address()}&poll`, { signal: request.signal });
        if (reply.status === 404) return handlers.gone();
        if (!reply.ok) return lost();
        const events = (await reply.text()).matchAll(/^event: (\w+)\ndata: ([^\n]*)\n\n/gm);
        show("poll");
        for (const [, name, data] of events) if (name !== "ready") handlers[name](JSON.parse(data));
      }
    } catch {
      if (!request.signal.aborted) lost();
    }
  }

  function connect() {
    stop();
    if (document.hidden && !listensWhileHidden) return;
    const stream = new EventSource(address());
    hangUp = () => stream.close();
    stream.onerror = lost;
    unlessHeardWithin(HELD_BACK_MS, poll);
    for (const [name, handle] of Object.entries(handlers)) {
      stream.addEventListener(name, ({ data }) => {
        unlessHeardWithin(SILENCE_MS, lost);
        handle(JSON.parse(data));
      });
    }
  }

  function takeOverListening() {
    listensWhileHidden = awaitsTurns;
    if (awaitsTurns) otherTabs.postMessage("listening");
    connect();
  }

  otherTabs.onmessage = () => {
    listensWhileHidden = false;
    if (document.hidden) stop();
  };
  document.addEventListener("visibilitychange", takeOverListening);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", takeOverListening);
})();
