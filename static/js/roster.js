// The roster: keeping the selection and its count in step, and asking before a hidden character is shown.
(() => {
  const boxes = () => [...document.querySelectorAll("#listing [name=who]")];
  const everyone = () => document.querySelector("#selection [name=all]");

  function showCount() {
    const count = everyone()?.checked ? everyone().dataset.count : boxes().filter((box) => box.checked).length;
    document.getElementById("selected-count").textContent = `${count} selected`;
  }

  function askBeforeShowing(event) {
    const { form } = event.target;
    if (form.elements.was.value !== "hidden") return;
    if (confirm("Show this character to the players? Hiding it again cannot take back what they have seen.")) return;
    event.stopPropagation();
    form.reset();
  }

  document.addEventListener("change", (event) => {
    const { target } = event;
    if (target.matches("#listing [name=visibility]")) askBeforeShowing(event);
    if (target === everyone()) for (const box of boxes()) box.checked = target.checked;
    if (target.name === "who") everyone().checked = false;
    showCount();
  }, true);
  document.addEventListener("htmx:afterSettle", showCount);
  addEventListener("pageshow", showCount);
})();
