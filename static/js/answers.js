// On a narrow screen, the GM's newest answer stays in front of its player, on any tab, until they have seen or tapped it.
(() => {
  const notice = document.getElementById("answer-notice");
  const storageKey = `answer seen ${location.pathname}${location.search}`;
  const newest = () => document.querySelector("#log > .card.is-reply:not(.undone)");

  function markSeen(card) {
    localStorage.setItem(storageKey, card.id);
    notice.hidden = true;
  }

  const watcher = new IntersectionObserver((sightings) => {
    const { target: card, isIntersecting } = sightings.at(-1);
    if (localStorage.getItem(storageKey) === card.id) return;
    if (isIntersecting) return markSeen(card);
    const copy = card.cloneNode(true);
    copy.querySelector(".foot").remove();
    copy.removeAttribute("id");
    notice.firstElementChild.replaceChildren(copy);
    notice.hidden = false;
  });

  function follow() {
    watcher.disconnect();
    const card = newest();
    if (card && localStorage.getItem(storageKey) !== card.id) watcher.observe(card);
    else notice.hidden = true;
  }

  notice.addEventListener("click", ({ target }) => {
    const card = newest();
    if (!target.closest("button")) return;
    markSeen(card);
    if (target.closest("[data-tab]")) setTimeout(() => card.scrollIntoView({ block: "nearest" }));
  });
  new MutationObserver(follow).observe(document.getElementById("log"), { childList: true });
  follow();
})();
