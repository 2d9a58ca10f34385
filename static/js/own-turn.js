// Tells a player that their turn has come: in the tab's title and icon, and by sound or vibration if they asked for it.
(() => {
  const alerts = document.getElementById("turn-alerts");
  if (!alerts) return;
  const icon = document.querySelector("link[rel=icon]");
  const usual = { title: document.title, icon: icon.href };
  const ownTurn = () => document.getElementById("turn-bar").dataset.ownTurn;
  const { sound, vibration } = alerts.elements;
  let shown = ownTurn();
  let audio;

  // A browser lets a page make sound only once it has been touched.
  function wakeAudio() {
    if (sound.checked) (audio ??= new AudioContext()).resume();
  }

  function chime() {
    if (audio?.state !== "running") return;
    for (const [frequency, delay] of [[660, 0], [880, 0.16]]) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    }
  }

  const vibrate = () => navigator.vibrate?.([150, 80, 150]);

  function markTab() {
    document.title = shown ? `▶ Your turn · ${usual.title}` : usual.title;
    icon.href = shown ? alerts.dataset.icon : usual.icon;
  }

  document.addEventListener("table-changed", () => {
    if (ownTurn() === shown) return;
    shown = ownTurn();
    markTab();
    if (shown && sound.checked) chime();
    if (shown && vibration.checked) vibrate();
  });

  for (const box of [sound, vibration]) box.checked = localStorage.getItem(`turn-${box.name}`) === "true";
  vibration.closest("label").hidden = !navigator.vibrate;
  alerts.addEventListener("change", ({ target: box }) => {
    localStorage.setItem(`turn-${box.name}`, box.checked);
    wakeAudio();
    if (box === sound && box.checked) audio.resume().then(chime);
    if (box === vibration && box.checked) vibrate();
  });
  for (const name of ["click", "keydown"]) document.addEventListener(name, wakeAudio);
  markTab();
})();
