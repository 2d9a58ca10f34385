// What every page does: reporting failed requests, showing local times, and a few small buttons.
(() => {
  const toast = document.getElementById("toast");
  const dialog = document.getElementById("dialog");
  const on = (name, handler) => document.addEventListener(name, handler);
  let hiding;
  let hasPressedSinceToast = false;

  function say(text) {
    (dialog?.open ? dialog : document.getElementById("main")).append(toast);
    toast.textContent = text;
    toast.hidden = hasPressedSinceToast = false;
    clearTimeout(hiding);
    hiding = setTimeout(() => (toast.hidden = true), 8000);
  }

  function sayWhyItFailed(xhr) {
    const said = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    say(said || "The server did not answer. Check the connection, then try again: nothing will happen twice.");
  }

  // A press that was already in the queue says nothing of the failure before it. A retry or a new press does.
  function hideOutdatedToast({ detail: { requestConfig, xhr } }) {
    const hasSucceeded = requestConfig.verb === "post" && xhr.status >= 200 && xhr.status < 300;
    if (hasSucceeded && (hasPressedSinceToast || requestConfig.asked?.retried)) toast.hidden = true;
  }

  function showLocalTimes(within) {
    for (const time of within.querySelectorAll("time")) {
      const when = new Date(time.dateTime);
      const today = when.toDateString() === new Date().toDateString();
      const style = time.matches("[data-day]") ? { dateStyle: "full" } : { timeStyle: "short", dateStyle: today ? undefined : "medium" };
      time.textContent = when.toLocaleString([], style);
    }
  }

  // The clipboard's own interface is on offer only over HTTPS, and the older command works without.
  async function copy(button) {
    const input = document.getElementById(button.dataset.copy);
    input.select();
    const copied = navigator.clipboard ? await navigator.clipboard.writeText(input.value).then(() => true, () => false) : document.execCommand("copy");
    if (copied) button.textContent = "Copied";
    else say("This browser would not copy it. It is selected, so copy it yourself.");
  }

  function nameChosenFile(input) {
    const [file] = input.files;
    input.parentElement.classList.toggle("chosen", Boolean(file));
    document.getElementById(`${input.id}-chosen`).textContent = file?.name ?? "No file chosen";
  }

  on("change", ({ target }) => target.matches(".file-picker input") && nameChosenFile(target));
  on("say", ({ detail }) => say(detail.text));
  on("request-failed", ({ detail }) => sayWhyItFailed(detail.xhr));
  on("htmx:responseError", ({ detail }) => detail.requestConfig.elt.id !== "sender" && sayWhyItFailed(detail.xhr));
  on("htmx:configRequest", ({ detail }) => (hasPressedSinceToast ||= detail.verb === "post" && detail.elt.id !== "sender"));
  document.addEventListener("htmx:afterRequest", hideOutdatedToast, true); // before the reply can bring a toast of its own
  on("htmx:load", ({ target }) => showLocalTimes(target));
  on("htmx:afterSwap", ({ detail }) => {
    if (detail.xhr?.responseText.includes('id="dialog-body"') && !dialog.open) dialog.showModal();
    if (detail.requestConfig?.elt.matches("[data-in-address]")) history.replaceState(null, "", detail.xhr.responseURL);
  });
  on("click", ({ target }) => {
    if (target === toast) toast.hidden = true;
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-close]")) dialog.close();
    if (target.closest(".asking:not([open]) > summary")) setTimeout(() => target.closest(".asking").querySelector("input").focus());
    if (target.dataset.copy) copy(target);
  });
  dialog?.addEventListener("close", () => {
    document.getElementById("dialog-body").replaceChildren();
    if (dialog.contains(toast)) toast.hidden = true;
  });
  // This page answered a form. Rewriting its place in the history makes Back fetch a page, and not offer to send that again.
  if (document.body.dataset.returnTo) history.replaceState(null, "", document.body.dataset.returnTo);

  showLocalTimes(document);
})();
