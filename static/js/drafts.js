// What has been typed and not sent outlives a reload, or a look at another page. It is kept for this tab and this seat.
// A form's data-draft names the field to keep, or else it is `text`. The chat, the handout and the roll form call `drafts` themselves.
(() => {
  const keyFor = (name) => `draft ${document.body.dataset.seat} ${name}`;

  // With storage switched off or full, a reload loses the draft and nothing else goes wrong.
  function keep(name, value) {
    try {
      sessionStorage.setItem(keyFor(name), JSON.stringify(value));
    } catch {}
  }

  function kept(name) {
    try {
      return JSON.parse(sessionStorage.getItem(keyFor(name)));
    } catch {
      return null;
    }
  }

  // A phone may drop a page that is out of sight with no further warning.
  function whenLeaving(remember) {
    addEventListener("pagehide", remember);
    document.addEventListener("visibilitychange", () => document.hidden && remember());
  }

  const forms = () => [...document.querySelectorAll("form[data-draft]:not([aria-busy], dialog *)")];
  const fieldsOf = ({ elements, dataset }) => ({ text: elements[dataset.draft || "text"], subject: elements.subject, was: elements.was });

  function rememberForms() {
    const byId = {};
    for (const form of forms()) {
      const { text, subject, was } = fieldsOf(form);
      if (text.value === text.defaultValue && !form.matches("[data-unsaved]")) continue;
      byId[form.id] = { text: text.value, served: text.defaultValue, subject: subject?.value, was: was?.value };
    }
    keep(location.pathname, byId);
  }

  function restore(form, draft) {
    const { text, subject, was } = fieldsOf(form);
    if (draft.text === text.defaultValue) return;
    // With its old `was`, a draft cannot overwrite what has been saved since.
    if (was) was.value = draft.was;
    // An edit of an offer that has since changed might tell more than the roll now reaches.
    else if (draft.served !== text.defaultValue) return;
    text.value = draft.text;
    text.closest("details")?.setAttribute("open", "");
    if (subject) subject.value = draft.subject;
    form.querySelector("[role=status]")?.prepend("Not saved yet. ");
  }

  const byId = kept(location.pathname) ?? {};
  for (const form of forms()) if (byId[form.id]) restore(form, byId[form.id]);
  whenLeaving(rememberForms);
  window.drafts = { keep, kept, whenLeaving };
})();
