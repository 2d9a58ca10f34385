// The chat box. Its hidden fields hold who reads and who speaks, and only the person at the keyboard changes them:
// a choice that is no longer on offer stays, is shown as gone, and is refused by the server.
(() => {
  const form = document.getElementById("chat");
  if (!form) return;
  const { to, speaker, text } = form.elements;
  const menu = document.getElementById("chat-audience");
  const label = document.getElementById("chat-to");
  const speakers = document.getElementById("chat-speaker");
  const shortcut = document.getElementById("chat-to-link");

  const options = () => [...menu.querySelectorAll("input")];
  const optionFor = (value) => options().find((option) => option.value === value);
  const gmSeats = () => document.getElementById("chat-readers").dataset.gms.split(" ").filter(Boolean);
  const withoutGms = (audience) => audience.split(" ").filter((seat) => !gmSeats().includes(seat));
  const isLink = (value) => value.startsWith("link-");

  function describe() {
    const gms = gmSeats().length > 1 ? "the GMs" : "the GM";
    if (to.value === "everyone") return { words: "Everyone" };
    if (to.value === "gm") return { words: `Only ${gms}` };
    if (isLink(to.value)) {
      const link = optionFor(to.value);
      return link ? { words: link.parentElement.textContent.trim() } : { words: "A mind link that has closed", isGone: true };
    }
    const seats = withoutGms(to.value);
    const names = seats.map((seat) => optionFor(seat)?.dataset.name ?? "someone who has left");
    return { words: names.length ? `${names.join(", ")} and ${gms}` : `Only ${gms}`, isGone: !seats.every(optionFor) };
  }

  function show() {
    const { words, isGone = false } = describe();
    label.textContent = words;
    form.classList.toggle("is-secret", to.value !== "everyone");
    form.classList.toggle("is-gone", isGone);
    // The newest link is one tap away.
    const link = [...menu.querySelectorAll("[data-voices]")].at(-1);
    shortcut.hidden = !link || (isLink(to.value) && !isGone);
    shortcut.dataset.reply = link?.value ?? "";
    for (const option of options()) option.checked = to.value.split(" ").includes(option.value);
    speakers.value = speaker.value;
    if (speakers.selectedIndex < 0) speakers.value = "gone";
  }

  const remember = () => drafts.keep("chat", [to.value, speaker.value, text.value]);

  function recall() {
    const kept = drafts.kept("chat");
    if (kept) [to.value, speaker.value, text.value] = [kept[0], kept[1], text.value || kept[2]];
  }

  function address(audience) {
    to.value = withoutGms(audience).join(" ") || "gm"; // with no player left in it, it is for the GM alone
    const voices = optionFor(audience)?.dataset.voices?.split(" ");
    if (voices && !voices.includes(speaker.value)) [speaker.value] = voices;
    show();
    remember();
  }

  const tickedPlayers = () => [...menu.querySelectorAll("[type=checkbox]:checked")].map((box) => box.value).join(" ");

  function closeMenu() {
    menu.open = false;
    text.focus();
  }

  menu.addEventListener("change", ({ target }) => address(target.type === "radio" ? target.value : tickedPlayers()));
  menu.addEventListener("click", ({ target }) => {
    const isDone = target.matches("[data-done]");
    if (isDone && menu.querySelector("[type=checkbox]:checked")) address(tickedPlayers());
    if (isDone || target.type === "radio") closeMenu();
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenu();
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault(); // it would press the form's first button
    event.target.click();
  });
  speakers.addEventListener("change", () => {
    speaker.value = speakers.value;
    remember();
  });

  text.addEventListener("input", remember);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (text.value.trim()) form.querySelector("[data-send]").click();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.isConnected && !menu.contains(target)) menu.open = false;
    const reply = target.closest("[data-reply]");
    if (!reply) return;
    address(reply.dataset.reply);
    text.focus();
  });

  // Text that comes back refused comes back with its audience and speaker, even if others were chosen meanwhile.
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const press = requestConfig?.asked;
    if (press?.form !== form || !press.values) return;
    if (xhr.status !== 204) {
      const sent = new Map(press.values);
      if (sent.get("to") !== "everyone") to.value = sent.get("to");
      speaker.value = sent.get("speaker");
      show();
    }
    remember();
  });

  document.addEventListener("table-changed", show);
  drafts.whenLeaving(remember);
  recall();
  show();
})();
