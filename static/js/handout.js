// A handout's words outlive Escape and a reload, until it is sent or cancelled.
// Its readers are kept with them, so that a secret does not come back addressed to everyone.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const isHandout = (form) => form?.matches("#handout-form");
  const textBoxes = (form) => [...form.querySelectorAll("input:not([type]), textarea")];
  const choices = (form) => [...form.querySelectorAll("[type=radio], [type=checkbox]")];
  const forget = () => drafts.keep("handout", null);

  function remember(form) {
    const texts = textBoxes(form).map((box) => [box.name, box.value]);
    const chosen = choices(form).filter((box) => box.checked).map((box) => box.value);
    if (texts.some(([, text]) => text)) drafts.keep("handout", { texts, chosen });
    else forget();
  }

  function recall(form) {
    const draft = drafts.kept("handout");
    if (!draft) return;
    for (const [name, text] of draft.texts) form.elements[name].value = text;
    for (const box of choices(form)) box.checked = draft.chosen.includes(box.value);
  }

  on("input", ({ target }) => isHandout(target.form) && remember(target.form));
  on("click", ({ target }) => target.matches("#handout-form [data-close]") && forget());
  on("htmx:afterRequest", ({ detail }) => isHandout(detail.requestConfig?.asked?.form) && detail.xhr.status === 204 && forget());
  on("htmx:afterSwap", ({ detail }) => detail.requestConfig?.elt.id === "hand-out" && recall(document.getElementById("handout-form")));
})();
