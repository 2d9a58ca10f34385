// The − and + beside a number. Each tap changes the box as typing would, so it is saved like any change, once and in order.
(() => {
  const KEYS = { ArrowUp: 1, ArrowDown: -1 };
  const numberIn = (text) => Number(text.replace("−", "-"));
  const boxOf = (element) => element.closest(".stepper")?.querySelector("input");

  // Undefined at the end of the range.
  function nextValue(box, direction) {
    const typed = numberIn(box.value);
    const now = Number.isInteger(typed) ? typed : Number(box.form.elements.was.value);
    const [low, high] = [Number(box.ariaValueMin), Number(box.ariaValueMax)];
    const steps = box.dataset.steps?.split(" ").map(Number) ?? [Math.min(high, Math.max(low, now + direction))];
    return direction > 0 ? steps.find((value) => value > now) : steps.findLast((value) => value < now);
  }

  function step(box, direction) {
    const value = nextValue(box, direction);
    if (value === undefined) return;
    box.value = box.ariaValueNow = value;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // An empty value takes a field off the sheet. That is what some mean by 0, and what others need their Remove button for.
  function tidy({ target }) {
    const box = boxOf(target);
    if (!box) return;
    if ("zeroIsNone" in box.dataset) {
      if (numberIn(box.value) === 0) box.value = "";
    } else if (box.dataset.steps && !box.value.trim()) {
      box.value = box.defaultValue;
    }
  }

  document.addEventListener("change", tidy, true);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".stepper [data-step]");
    if (button) step(boxOf(button), Number(button.dataset.step));
  });
  // Typing that ends where it began makes no change, so nothing is left to send.
  document.addEventListener("focusout", ({ target }) => {
    if (target.matches(".stepper input") && target.value === target.defaultValue) target.form.classList.remove("unsent");
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || !event.target.matches(".stepper input")) return;
    event.preventDefault();
    step(event.target, KEYS[event.key]);
  });
})();
