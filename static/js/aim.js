// Lets a click through only if it was meant for the button that it landed on.
// A double click is one press, and a button that has just slid under a still pointer was not the one aimed at.
(() => {
  const DOUBLE_PRESS_MS = 500;
  const TIME_TO_NOTICE_MS = 1500;
  const STILL_PX = 8;
  const on = (name, handler) => document.addEventListener(name, handler, { capture: true, passive: name !== "click" });
  const now = (event) => performance.timeOrigin + (event?.timeStamp ?? performance.now());
  // Where the pointer rests, and the button that it was put on. It outlives the page, as a press can load the next one.
  let aim = JSON.parse(sessionStorage.getItem("aim"));
  let lastPress = null;
  let pageChanged = now();

  const posts = (button) => button.matches("[hx-post]") || (button.type === "submit" && button.form?.matches("[hx-post], [method=post]"));
  const isNear = ({ clientX, clientY }, place) => place && Math.hypot(clientX - place.x, clientY - place.y) < STILL_PX;
  // A button that is drawn again is still the same one. One whose words change as it is used has a data-name.
  const nameOf = (button) => (button ? `${button.closest("[id]")?.getAttribute("id")} ${button.dataset.name ?? button.textContent.trim()}` : "");
  const aimAt = (event) => (aim = { x: event.clientX, y: event.clientY, at: nameOf(event.target.closest("button")) });

  function cancel(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  function forget() {
    aim = lastPress = null;
    for (const button of document.querySelectorAll("button[aria-disabled]")) button.removeAttribute("aria-disabled");
  }

  on("click", (event) => {
    const button = event.target.closest("button");
    const byPointer = event.detail > 0;
    const aimedAt = byPointer && isNear(event, aim) && aim.at;
    const slidHere = aimedAt && aimedAt !== nameOf(button) && now(event) - pageChanged < TIME_TO_NOTICE_MS;
    const again = lastPress?.button === button && lastPress.value === button.value;
    const isDouble = lastPress && (again || (byPointer && isNear(event, lastPress.place))) && now(event) - lastPress.time < DOUBLE_PRESS_MS;
    if (button && posts(button) && isDouble) return cancel(event);
    if (byPointer) aimAt(event);
    if (!button || !posts(button)) return;
    if (slidHere) {
      htmx.trigger(document.body, "say", { text: "The page moved under your pointer, so nothing was done. Look, then press again." });
      return cancel(event);
    }
    const question = button.dataset.confirm ?? button.form?.dataset.confirm;
    if (question && !confirm(question)) return cancel(event);
    lastPress = { button, place: byPointer && aim, value: button.value, time: now(event) };
    button.ariaDisabled = "true";
    setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_PRESS_MS);
  });

  on("pointermove", (event) => event.pointerType === "mouse" && !isNear(event, aim) && aimAt(event));
  for (const name of ["input", "wheel", "touchmove"]) on(name, forget);
  on("htmx:load", () => {
    pageChanged = now();
    // Nobody is still aiming at a button that they have had time to see go, however busy the page is since.
    const resting = aim;
    const hasGone = resting?.at && resting.at !== nameOf(document.elementFromPoint(resting.x, resting.y)?.closest("button"));
    if (hasGone) setTimeout(() => (resting.at = ""), TIME_TO_NOTICE_MS);
  });
  addEventListener("pagehide", () => sessionStorage.setItem("aim", JSON.stringify(aim)));
})();
