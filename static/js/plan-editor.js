// Dragging a place on a scene's plan, by mouse or touch. A press that goes nowhere leads to the place's own fields.
(() => {
  const LEAST_DRAG_PX = 5;
  let drag = null;
  let dragged = false;

  const clamp = (value, most) => Math.min(Math.max(value, 0), most);

  function pointIn(svg, { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return { x: clamp(x, svg.viewBox.baseVal.width), y: clamp(y, svg.viewBox.baseVal.height) };
  }

  // To the metre, or on a plan of one room, to the half.
  function metresAt({ button, form }, across, down) {
    const scale = Number(form.elements.units_per_m.value);
    const step = scale > 15 ? 0.5 : 1;
    const snap = (metres) => Math.round(metres / step) * step;
    return { x: snap(Number(button.dataset.x) + across / scale), y: snap(Number(button.dataset.y) - down / scale) };
  }

  function putBack({ card, label, distance }) {
    card.removeAttribute("transform");
    card.classList.remove("is-dragged");
    label.textContent = distance;
  }

  document.addEventListener("pointerdown", (event) => {
    dragged = false;
    const button = event.target.closest("#plan-editor:not([aria-busy]) [data-place]");
    if (!button || event.button || !event.isPrimary) return;
    const svg = button.closest("svg");
    const label = button.querySelector("[data-distance]");
    drag = { button, svg, label, distance: label.textContent, form: button.form, card: button.parentElement, press: event, from: pointIn(svg, event) };
    button.setPointerCapture(event.pointerId);
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    if (!drag.to && Math.hypot(event.clientX - drag.press.clientX, event.clientY - drag.press.clientY) < LEAST_DRAG_PX) return;
    const now = pointIn(drag.svg, event);
    const [across, down] = [now.x - drag.from.x, now.y - drag.from.y];
    drag.to = metresAt(drag, across, down);
    drag.card.classList.add("is-dragged");
    drag.card.setAttribute("transform", `translate(${across} ${down})`);
    drag.label.textContent = `${drag.to.x}, ${drag.to.y}`;
  });

  document.addEventListener("pointerup", () => {
    if (drag?.to) {
      const { button, form, to } = drag;
      const values = { place: button.dataset.place, x_m: to.x, y_m: to.y, was_x_m: button.dataset.x, was_y_m: button.dataset.y };
      for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
      dragged = true;
      form.requestSubmit();
    }
    drag = null;
  });

  document.addEventListener("pointercancel", () => {
    if (drag) putBack(drag);
    drag = null;
  });

  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("#plan-editor [data-place]");
    if (button && !(dragged && detail)) document.querySelector(`#place-${button.dataset.place} input[name=value]`).focus();
  });

  // A drop that was refused leaves the page behind the scene, so it asks for the scene again.
  document.addEventListener("request-failed", ({ detail: { xhr } }) => {
    if (xhr.status !== 422 || !document.querySelector(".is-dragged")) return;
    htmx.ajax("GET", location.pathname, { source: "#scene-editor" });
  });
})();
