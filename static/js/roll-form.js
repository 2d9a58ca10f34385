// The roll form asks for itself again when the feed says that something in it is touched, follows the turn for a GM,
// and outlives a visit to another page.
(() => {
  const byId = (id) => document.getElementById(id);
  const refresher = () => byId("refresher");
  const refresh = () => htmx.trigger(refresher(), "refresh");
  const isRefresh = (detail) => detail.requestConfig.verb === "get" && detail.xhr.responseText.includes('id="refresher"');
  const isOnSheet = Boolean(byId("since"));
  const npcTurn = () => byId("npc-turn")?.dataset.turn ?? "";
  const draftName = `roller ${location.pathname} ${refresher().getAttribute("hx-get")}`;
  let turn = npcTurn();
  // A link that names a roll wins over what the form held before, and so does an NPC's turn that has begun since.
  const held = drafts.kept(draftName);
  let restoring = /[?&](actor|action)=/.test(location.search) || (turn && turn !== held?.turn) ? null : held?.values;
  let heldQuestion = held?.question;
  let listsAreStale = false;
  let askAgain = false;
  let sheetRequests = 0;
  let typedInto = null; // the box that was last typed into, until its roll is made

  function refreshSoon() {
    // The reply on its way may be older than this change, or about another roll.
    if (document.querySelector(".htmx-request:is(#refresher, [hx-sync^='#refresher'])")) askAgain = true;
    else refresh();
  }

  // The rest of a sheet shows the wounds, shots and uses that its rolls change.
  async function refreshSheet() {
    const asked = ++sheetRequests;
    const html = await fetch(location.href).then((reply) => reply.ok && reply.text()).catch(() => "");
    if (!html || asked !== sheetRequests) return;
    htmx.swap(document.body, html, { swapStyle: "patch", ignoreTitle: true }, { contextElement: document.body, select: "#sheet, #sheet-condition" });
  }

  // A roll's options are remembered when the form turns to someone else. Faces, and the values of a step, are not.
  function isInTheMiddleOfTyping() {
    if (!typedInto?.isConnected) return false;
    return typedInto === document.activeElement || Boolean(byId("dice")?.value || byId("question")?.value || document.querySelector("#roller [name^=was-]"));
  }

  function followTurn() {
    turn = npcTurn();
    const waits = Boolean(turn) && isInTheMiddleOfTyping();
    byId("npc-turn").classList.toggle("is-offered", waits);
    if (!turn || waits) return;
    restoring = null;
    tileBoard.arm("turn");
  }

  document.addEventListener("table-changed", ({ detail: { changed } }) => {
    listsAreStale ||= changed.includes("roll-form");
    if (npcTurn() !== turn) followTurn();
    const asking = document.querySelector(".htmx-request:is(#refresher, [hx-sync^='#refresher'])");
    const touched = refresher().dataset.dependsOn.split(" ").some((name) => changed.includes(name));
    if (asking || listsAreStale || touched) refreshSoon();
    if (isOnSheet && changed.includes(byId("roller").elements.actor.value)) refreshSheet();
  });

  // A sheet shows its own last roll, which can be defended, accepted, overruled or undone.
  document.addEventListener("log-entry", ({ detail: { updates } }) => {
    if (isOnSheet && (updates.length || document.querySelector("#result .notice"))) refreshSoon();
  });

  // The odds against a closed sheet follow the rolls seen against it, and a miss changes nothing else on the page.
  function learn(refs) {
    const unknown = refresher().dataset.learnsOf.split(" ").filter(Boolean);
    if (!unknown.some((ref) => !refs || refs.includes(ref))) return;
    refreshSoon();
    if (byId("best")?.children.length) document.querySelector("#compare button")?.click();
  }
  document.addEventListener("log-entry", ({ detail }) => learn(detail.rolled_at));
  document.addEventListener("log-gap", () => learn());

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
    const form = requestConfig.asked?.form;
    if (requestConfig.verb !== "post" || xhr.status < 200 || xhr.status >= 300) return;
    if (!form?.matches("#roller, #result form")) return;
    typedInto = null;
    const wasOverridden = [...requestConfig.formData].some(([name, value]) => name.startsWith("override-") && value);
    if (!tileBoard.putAwayAfterRoll() && (isOnSheet || wasOverridden)) setTimeout(refreshSoon);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt !== refresher()) return;
    if (restoring) {
      for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
      for (const [name, value] of new URLSearchParams(restoring)) detail.formData.append(name, value);
    }
    if (restoring || listsAreStale) detail.formData.set("whole", "");
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isRefresh(detail)) return;
    restoring = null;
    if (askAgain) setTimeout(refreshSoon);
    else if (!detail.xhr.responseText.includes("data-keep")) listsAreStale = false;
    askAgain = false;
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#roller")) return;
    restoring = null;
    if (target.selectionStart != null) typedInto = target;
  }, true);

  // A question changes no odds.
  for (const name of ["input", "change"]) {
    document.addEventListener(name, (event) => event.target.id === "question" && event.stopPropagation(), true);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-arm], [data-place]")) restoring = typedInto = null;
    if (target.closest("#npc-turn")) byId("npc-turn").classList.remove("is-offered");
    if (target.id === "all-likes") {
      const boxes = [...document.querySelectorAll("#likes input")];
      const ticks = boxes.some((box) => !box.checked);
      for (const box of boxes) box.checked = ticks;
      refresh();
    }
  }, true);

  // It is kept apart from the form's other values, which are restored by way of an address.
  function typedQuestion() {
    const box = byId("question");
    return box?.value && !byId("roller").ariaBusy ? { id: box.closest(".asking").id, text: box.value } : null;
  }

  function restoreQuestion() {
    if (restoring || !heldQuestion) return;
    const asking = byId(heldQuestion.id);
    if (asking) byId("question").value ||= heldQuestion.text;
    if (asking?.matches("details")) asking.open = true;
    heldQuestion = null;
  }
  document.addEventListener("htmx:afterSwap", restoreQuestion);
  restoreQuestion();

  drafts.whenLeaving(() => {
    const values = new FormData(byId("roller"));
    values.delete("dice");
    values.delete("question");
    const isWorthKeeping = restoring || values.get("action") || values.get("remembered") !== "{}" || byId("actor");
    const draft = { turn, values: restoring ?? `${new URLSearchParams(values)}`, question: heldQuestion ?? typedQuestion() };
    drafts.keep(draftName, isWorthKeeping ? draft : null);
  });
  if (restoring) document.addEventListener("DOMContentLoaded", refresh);
})();
