// Every press that changes something. It sends what was on screen when it was made, in the order made, and acts once.
// The server's half is psiweb/presses.py, which answers a repeat of a key and its values with the first reply.
(() => {
  const RETRY_MS = 3000;
  const sender = document.getElementById("sender");
  const on = (name, handler) => document.addEventListener(name, handler, true);
  const say = (text) => htmx.trigger(document.body, "say", { text });
  const queue = [];
  const unanswered = new Map(); // what a press sent → its key, where its maker has not yet seen how it ended
  let waitingLink = null;

  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16)).join("");

  // A form that leaves the page has its key already: the CSRF token is different each time that a page is drawn.
  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented && event.target.matches("[method=post]")) event.target.ariaBusy = "true";
  });
  // A page that the browser kept for Back has not been drawn again, so a press on it needs a key of its own.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    unanswered.clear();
    for (const busy of document.querySelectorAll("[aria-busy]")) busy.removeAttribute("aria-busy");
    for (const form of document.querySelectorAll("form[method=post]")) {
      const key = form.elements.key ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "key" }));
      key.value = newKey();
    }
  });

  // htmx has gathered the values. The queue sends them, unless the element only reads and so says how it is synced.
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, verb, path, formData, headers, errors, triggeringEvent } = event.detail;
    headers["X-CSRFToken"] = document.body.dataset.csrf;
    if (verb !== "post" || errors.length || elt === sender || elt.hasAttribute("hx-sync")) return;
    event.preventDefault();
    const form = elt.closest("form");
    const values = [...formData];
    const press = { elt, form, values, path: path || location.href, shown: formState.snapshot(form), busy: form ?? elt };
    press.meaning = JSON.stringify([press.path, values], (_, value) => (value instanceof File ? [value.name, value.size] : value));
    press.setsField = ["change", "input"].includes(triggeringEvent?.type);
    if (queue.findLast(({ busy }) => busy === press.busy)?.meaning === press.meaning) return;
    press.key = unanswered.get(press.meaning) ?? newKey();
    press.busy.ariaBusy = "true";
    // The box is free for the next note at once, and gets this one back if it fails.
    for (const box of form?.querySelectorAll("[data-clears]") ?? []) box.value = "";
    if (queue.push(press) === 1) send();
  });

  function send() {
    const press = queue[0];
    const values = new FormData();
    for (const [name, value] of press.values) values.append(name, value);
    values.set("key", press.key);
    sender.asked = press;
    if (press.values.some(([, value]) => value instanceof File)) sender.setAttribute("hx-encoding", "multipart/form-data");
    else sender.removeAttribute("hx-encoding");
    const headers = document.getElementById("feed")?.dataset.transport === "stream" ? {} : { "Psiweb-No-Stream": "1" };
    htmx.ajax("POST", press.path, { source: sender, target: sender, values, headers }).catch(() => {});
  }

  function succeeded(press, xhr) {
    if (xhr.getResponseHeader("Psiweb-Repeat") && !press.retried) say("That had already gone through. Press again to do it once more.");
    if (isJson(xhr)) htmx.trigger(document.body, "own-card", JSON.parse(xhr.responseText));
    else if (xhr.status !== 204) return;
    formState.resetUnchanged(press.shown);
    for (const [box, text] of press.shown) if (box.matches("[data-once]") && box.value === text) box.value = box.defaultValue = "";
    if (press.form?.matches("[data-saves]")) markSaved(press);
    press.elt.closest("dialog")?.close();
    if (document.querySelector("[data-reloads]") && !press.elt.closest(".sheet-roller")) location.reload();
  }

  function markSaved({ form, shown }) {
    for (const [select, value] of shown) for (const option of select.options) option.defaultSelected = option.value === value;
    const was = form.querySelector("[name=was]");
    if (was) [was.value] = shown.values();
  }

  // A field that was changed again while its last change was on its way has now seen that change.
  function passOnWhatWasSaved({ form }) {
    const was = form?.querySelector("[name=was]");
    for (const later of queue.filter((later) => was && later.form === form && later.setsField)) {
      later.values = later.values.map(([name, value]) => [name, name === "was" ? was.value : value]);
    }
  }

  const wasTypedInSince = ({ shown }) => [...shown].some(([box, sent]) => box.matches("textarea") && ![sent, box.defaultValue].includes(box.value));
  const isJson = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("application/json");
  const isRedrawnForm = (xhr) => xhr.status === 422 && xhr.getResponseHeader("Content-Type").startsWith("text/html");

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    detail.shouldSwap = (detail.shouldSwap || isRedrawnForm(detail.xhr)) && !isJson(detail.xhr);
  });

  sender.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const press = queue[0];
    const ok = xhr.status >= 200 && xhr.status < 300;
    const unknown = !xhr.status || xhr.status >= 500;
    const saves = press.elt.closest("#builder, [data-autosaves] .slot") && !press.elt.closest("#picture-form");
    if (!ok && !isRedrawnForm(xhr)) {
      htmx.trigger(document.body, "request-failed", { xhr });
      if (saves) press.busy.classList.add("failed");
      if (press.form?.matches("[data-saves]")) press.form.reset();
      for (const [box, text] of press.shown) if (box.matches("[data-clears]")) box.value = `${text} ${box.value}`.trim();
    }
    if (unknown && saves && xhr.status !== 500) {
      // The builder goes on trying, and later changes wait their turn.
      press.retried = true;
      return setTimeout(send, RETRY_MS);
    }
    // While the next page loads, this one's button is still there to be pressed again.
    const leaving = xhr.getResponseHeader("HX-Redirect");
    if (unknown || leaving) unanswered.set(press.meaning, press.key);
    else unanswered.delete(press.meaning);
    queue.shift();
    if (!leaving && !queue.some(({ busy }) => busy === press.busy)) press.busy.removeAttribute("aria-busy");
    if (ok && !leaving) {
      press.busy.classList.remove("failed");
      if (wasTypedInSince(press)) press.elt.closest(".slot")?.classList.add("unsent");
      succeeded(press, xhr);
      passOnWhatWasSaved(press);
    }
    if (queue.length) queueMicrotask(send);
    else if (waitingLink && ok) location.assign(waitingLink);
    if (!ok || !queue.length) waitingLink = null;
  });

  // A link waits for the presses before it, so that its page shows them.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || !queue.length || queue[0].retried || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    waitingLink = link.href;
  });

  // A field is not saved from its first keystroke or change, until its reply patches this away.
  on("input", ({ target }) => target.closest(".slot")?.classList.add("unsent"));

  // A field that saves as it is typed in waits for a pause, which a page that is being left will not get.
  function saveTyping() {
    for (const box of document.querySelectorAll(".slot[hx-trigger*='input delay'] :is(textarea, input[type=text])")) {
      if (box.value !== box.defaultValue && !box.form.matches(".failed, :has(.error)")) htmx.trigger(box.form, "submit");
    }
  }

  // A phone may drop a page that is out of sight with no further warning.
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
  addEventListener("beforeunload", (event) => {
    const unsaved = document.querySelector("[data-autosaves] :is(.failed, .slot .error, .unsent:not([aria-busy]))");
    const unsentText = [...document.querySelectorAll("form[method=post]:not([aria-busy]) textarea")].some((box) => box.value !== box.defaultValue);
    saveTyping();
    if (queue.length > 1 || unsaved || unsentText || document.querySelector("form[data-unsaved]")) event.preventDefault();
  });
})();
