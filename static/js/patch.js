// An htmx swap, "patch", that brings elements up to date in place, each found by its id.
// Nodes that stay are kept, so focus, caret, open panels and anything not yet saved survive a live update.
(() => {
  const sent = new WeakMap(); // a control's state when its form's request left
  let source = null; // the form whose reply is being patched in

  const isControl = (node) => node.matches("select, textarea, input:not([type=hidden], [type=file])");
  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  const state = (control) => (isBox(control) ? control.checked : control.value);
  const controls = (form) => [...form.elements].filter(isControl);

  function asServed(control) {
    if (isBox(control)) return control.defaultChecked;
    if (control.tagName !== "SELECT") return control.defaultValue;
    return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  }

  function holdsUnsaved(form) {
    if (form === source || form.hasAttribute("data-follows-server")) return false;
    return form.matches(".failed, :has(.error)") || controls(form).some((control) => state(control) !== asServed(control));
  }

  function patchAttributes(old, fresh) {
    const kept = (name) => name === "aria-disabled" || (name === "open" && !fresh.hasAttribute("data-open"));
    const opens = fresh.hasAttribute("data-open") && !old.hasAttribute("data-open");
    for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !kept(name)) old.removeAttribute(name);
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

  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (old.tagName !== fresh.tagName) {
      old.replaceWith(fresh);
    } else if (isControl(old)) {
      const before = state(old);
      const served = asServed(fresh);
      const changedSince = old.form === source && sent.has(old) && sent.get(old) !== before;
      const typing = old === document.activeElement && old.selectionStart != null && !old.closest("[data-reset]");
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
      const wanted = changedSince || typing ? before : served;
      if (state(old) !== wanted) old[isBox(old) ? "checked" : "value"] = wanted;
    } else if (!isKept(old, fresh)) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    }
  }

  // A request's key changes only once it has succeeded. An answer marked data-for stays until its question changes.
  function isKept(old, fresh) {
    if (old.tagName === "FORM") return holdsUnsaved(old);
    if (old.dataset?.for) return old.dataset.for === fresh.dataset.for && !fresh.children.length;
    return old.name === "key";
  }

  htmx.defineExtension("patch", {
    onEvent(name, { detail }) {
      if (name === "htmx:beforeSend") {
        const form = detail.requestConfig.elt.closest("form");
        if (form) for (const control of controls(form)) sent.set(control, state(control));
      } else if (name === "htmx:beforeSwap") {
        source = detail.requestConfig.elt.closest("form");
      }
    },
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      const focused = document.activeElement;
      const patched = [];
      for (const fresh of [...fragment.children]) {
        const old = document.getElementById(fresh.getAttribute("id"));
        if (!old) continue;
        patch(old, fresh);
        patched.push(old);
      }
      if (focused.isConnected && focused !== document.activeElement) focused.focus();
      return patched;
    },
  });
})();
