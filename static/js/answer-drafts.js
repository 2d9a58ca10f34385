// What a GM has typed under "Waiting for your answer" is still there after a reload, or a look at another page.
(() => {
  const storageKey = `answers ${location.pathname}`;
  const forms = () => [...document.querySelectorAll("#questions form:not([aria-busy])")];

  function remember() {
    const drafts = {};
    for (const form of forms()) {
      const { text, subject } = form.elements;
      if (text.value === text.defaultValue) continue;
      drafts[form.id] = { text: text.value, offered: text.defaultValue, subject: subject?.value };
    }
    sessionStorage.setItem(storageKey, JSON.stringify(drafts));
  }

  function recall() {
    const drafts = JSON.parse(sessionStorage.getItem(storageKey)) ?? {};
    for (const form of forms()) {
      const { text, subject } = form.elements;
      const draft = drafts[form.id];
      // An edit of an offer that has since changed might tell more than the roll now reaches.
      if (draft?.offered !== text.defaultValue) continue;
      text.value = draft.text;
      if (subject) subject.value = draft.subject;
    }
  }

  addEventListener("pagehide", remember);
  recall();
})();
