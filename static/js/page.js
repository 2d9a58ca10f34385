// What every page does: reporting failed requests, making each press count once, and a few small buttons.
(() => {
  const SECOND_PRESS_MS = 500;
  const RETRY_MS = 3000;
  const toast = document.getElementById("toast");
  const dialog = document.getElementById("dialog");
  const on = (name, handler, options) => document.addEventListener(name, handler, options);
  let hiding;

  function say(text) {
    (dialog?.open ? dialog : document.getElementById("main")).append(toast);
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(hiding);
    hiding = setTimeout(() => (toast.hidden = true), 8000);
  }

  function showLocalTimes(within) {
    for (const time of within.querySelectorAll("time")) {
      const when = new Date(time.dateTime);
      const today = when.toDateString() === new Date().toDateString();
      time.textContent = when.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
    }
  }

  function succeeded(form) {
    const key = form.elements.key;
    if (form.hasAttribute("data-reset")) form.reset();
    if (key) key.value = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16)).join("");
    for (const input of form.querySelectorAll("[data-once]")) input.value = "";
    for (const option of form.matches("[data-saves]") ? form.querySelectorAll("option") : []) {
      option.defaultSelected = option.selected;
    }
  }

  function failed(form, xhr) {
    const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    say(said || "The server did not answer. Check the connection, then try again: nothing will happen twice.");
    if (form?.matches("[data-saves]")) form.reset();
    if (form?.closest("#builder")) {
      form.classList.add("failed");
      form.classList.toggle("unsent", !xhr.status || xhr.status >= 500);
    }
  }

  const isRedrawnForm = (xhr) => xhr.status === 422 && xhr.getResponseHeader("Content-Type").startsWith("text/html");

  on("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = document.body.dataset.csrf));
  on("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap ||= isRedrawnForm(detail.xhr)));
  // A field is not saved from its first keystroke or change, until its reply patches this away.
  on("input", ({ target }) => target.closest(".slot")?.classList.add("unsent"));
  on("htmx:load", ({ target }) => showLocalTimes(target));
  on("htmx:afterSwap", ({ detail }) => {
    if (detail.xhr.responseText.includes('id="dialog-body"') && !dialog.open) dialog.showModal();
    if (detail.requestConfig.elt.matches("[data-in-address]")) history.replaceState(null, "", detail.xhr.responseURL);
  });
  // Bound to the request, as its element may be gone by the time that the reply comes.
  on("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { elt, verb } = requestConfig;
    const form = elt.closest("form");
    const finished = () => {
      const ok = (xhr.status >= 200 && xhr.status < 300) || isRedrawnForm(xhr);
      if (!ok) return verb === "post" || xhr.status ? failed(form, xhr) : undefined;
      if (verb !== "post" || xhr.status !== 204) return;
      if (form) succeeded(form);
      if (elt.closest("dialog")) dialog.close();
      if (document.querySelector("[data-reloads]")) location.reload();
    };
    // Not on abort: a request that a newer one has replaced has not failed.
    for (const ending of ["load", "error", "timeout"]) xhr.addEventListener(ending, finished);
  });

  // A double click is one press, even where the first has been answered before the second lands.
  on("submit", (event) => {
    const button = event.submitter;
    const question = button?.dataset.confirm ?? event.target.dataset.confirm;
    if (button?.ariaDisabled === "true" || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button && (event.target.elements.key || event.target.method === "post")) {
      button.ariaDisabled = "true";
      setTimeout(() => button.removeAttribute("aria-disabled"), SECOND_PRESS_MS);
    }
  }, true);

  on("click", ({ target }) => {
    if (target === toast) toast.hidden = true;
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-close]")) dialog.close();
    if (target.dataset.copy) {
      const input = document.getElementById(target.dataset.copy);
      input.select();
      // The clipboard is only on offer over HTTPS. Elsewhere the text is left selected.
      navigator.clipboard?.writeText(input.value).then(() => (target.textContent = "Copied"));
    }
  });
  // The builder sends again whatever has not reached the server, and warns before it is left behind.
  if (document.getElementById("builder")) {
    setInterval(() => document.querySelector(".htmx-request") || document.querySelector(".unsent")?.requestSubmit(), RETRY_MS);
    addEventListener("beforeunload", (event) => {
      if (document.querySelector(".failed, .slot .error, .unsent:not(.htmx-request)")) event.preventDefault();
    });
  }
  dialog?.addEventListener("close", () => document.getElementById("dialog-body").replaceChildren());
  showLocalTimes(document);
})();
