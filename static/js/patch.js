// An htmx swap, "patch", that brings elements up to date in place, each found by its id.
// Nodes that stay are kept, so focus, caret, open panels and anything not yet saved survive a live update.
// An empty element marked data-keep stands for the one with its id that the page has already.
(() => {
  let source = null; // the form whose reply is being patched in
  let sent = new Map(); // the state of each of its controls when it asked

  const isControl = (node) => node.matches("select, textarea, input:not([type=hidden], [type=file])");
  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  const state = (control) => (isBox(control) ? control.checked : control.value);
  const controls = (form) => [...form.elements].filter(isControl);
  const snapshot = (form) => new Map(form ? controls(form).map((control) => [control, state(control)]) : []);

  function asServed(control) {
    if (isBox(control)) return control.defaultChecked;
    if (control.tagName !== "SELECT") return control.defaultValue;
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  }

  const isEdited = (control) => state(control) !== asServed(control);

  function setState(control, wanted) {
    if (state(control) !== wanted) control[isBox(control) ? "checked" : "value"] = wanted;
  }

  // A form that says which value it saw, or why it was refused, must go on saying so until it is sent again.
  function isFrozen(form) {
    if (form === source || form.hasAttribute("data-follows-server")) return false;
    return form.matches(".failed, :has(.error)") || (form.matches(":has([name=was])") && controls(form).some(isEdited));
  }

  function patchAttributes(old, fresh) {
    const pagesOwn = (name) => ["aria-disabled", "aria-busy", "data-shown"].includes(name) || (name === "open" && !fresh.hasAttribute("data-open"));
    const opens = fresh.hasAttribute("data-open") && !old.hasAttribute("data-open");
    for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !pagesOwn(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value && (name !== "open" || opens)) old.setAttribute(name, value);
    }
  }

  function patchChildren(old, fresh) {
    // Not node.id: a form's fields hide its properties of the same name.
    const kind = (node) => node.getAttribute?.("id") || [node.nodeName, node.getAttribute?.("name"), node.classList?.[0]].join();
    const spare = new Map();
    for (const child of old.childNodes) spare.get(kind(child))?.push(child) ?? spare.set(kind(child), [child]);
    const pairs = [...fresh.childNodes].map((child) => [spare.get(kind(child))?.shift(), child]);
    for (const unused of [...spare.values()].flat()) unused.remove();
    let next = old.firstChild;
    for (const [match, child] of pairs) {
      if (match && match === next) next = next.nextSibling;
      else old.insertBefore(match ?? child, next);
      if (match) patch(match, child);
    }
  }

  // What someone has changed stays, unless this is the reply to that very change.
  // A field marked data-stays is left out of requests that only read, so their replies know nothing of it.
  function patchControl(old, fresh) {
    const before = state(old);
    const served = asServed(fresh);
    const answered = source && old.form === source;
    const typing = old === document.activeElement && old.selectionStart != null && !old.closest("[data-reset]");
    const edited = answered ? sent.has(old) && sent.get(old) !== before : isEdited(old) && !old.closest("[data-follows-server]");
    const stays = edited || old.hasAttribute("data-stays") || (typing && (answered || isEdited(old)));
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    setState(old, stays ? before : served);
  }

  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (old.tagName !== fresh.tagName) {
      old.replaceWith(fresh);
    } else if (isControl(old)) {
      patchControl(old, fresh);
    } else if (!staysAsItIs(old, fresh)) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    }
  }

  // An answer marked data-for stays until its question changes.
  function staysAsItIs(old, fresh) {
    if (old.tagName === "FORM") return isFrozen(old);
    if (old.dataset?.for) return old.dataset.for === fresh.dataset.for && !fresh.children.length;
    return fresh.hasAttribute("data-keep");
  }

  function patchById(fresh) {
    const old = document.getElementById(fresh.getAttribute("id"));
    if (!old) return [];
    const places = [...fresh.querySelectorAll("[data-keep]")].map((place) => [place, document.getElementById(place.id)]);
    patch(old, fresh);
    for (const [place, kept] of places) if (place.isConnected && kept) place.replaceWith(kept);
    return [old];
  }

  // A request says in `asked` which form it speaks for, and what that form showed.
  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
    const form = requestConfig.elt.closest("form");
    requestConfig.asked = requestConfig.elt.asked ?? { form, shown: snapshot(form) };
  });

  // What was asked for by something that has since left the page is out of date. htmx could not patch it in either,
  // as it looks for this extension among that element's ancestors.
  function dropIfOrphaned({ detail }) {
    if (detail.requestConfig?.verb === "get" && !detail.requestConfig.elt.isConnected) detail.shouldSwap = false;
  }
  // On the target itself, as its events no longer reach the document once it has left.
  document.addEventListener("htmx:beforeSend", ({ detail }) => detail.target.addEventListener("htmx:beforeSwap", dropIfOrphaned));

  htmx.defineExtension("patch", {
    onEvent(name, { detail }) {
      if (name === "htmx:beforeSwap" && detail.requestConfig) ({ form: source, shown: sent } = detail.requestConfig.asked);
      if (name === "htmx:afterRequest") source = null;
    },
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      const focused = document.activeElement;
      const patched = [...fragment.children].flatMap(patchById);
      if (focused.isConnected && focused !== document.activeElement) focused.focus();
      return patched;
    },
  });

  // Puts back each control that still shows what was sent.
  function resetUnchanged(shown) {
    for (const [control, was] of shown) if (control.closest("[data-reset]") && state(control) === was) setState(control, asServed(control));
  }

  window.formState = { snapshot, resetUnchanged };
})();
