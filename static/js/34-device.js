// Settings that belong to this device and to no seat: theme, sound, buzz, and keeping the screen awake.
{
  const STORED = "rushlight:device"; // early.js reads the theme from here
  const settings = { theme: "", sound: false, buzz: false, awake: true };
  const possible = { sound: window.AudioContext, buzz: navigator.vibrate, awake: navigator.wakeLock };
  try {
    Object.assign(settings, JSON.parse(localStorage.getItem(STORED)));
  } catch {}

  // Browsers allow sound only after a tap, and iOS suspends it again whenever the page is hidden.
  let audio;
  const wakeAudio = () => settings.sound && (audio ??= new AudioContext()).resume().catch(() => {});
  document.addEventListener("click", wakeAudio);

  function strike(delay, pitch, length, loudness) {
    const at = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
  // A die bounces ever faster and more quietly.
  const clatter = () => [0, 0.09, 0.16, 0.21, 0.24].forEach((delay) => strike(delay, 900 + 900 * Math.random(), 0.035, 0.4 - delay));
  const chime = () => [660, 880].forEach((pitch, beat) => strike(0.14 * beat, pitch, 0.35, 0.2));

  function signal(sound, pattern) {
    if (settings.sound && audio) sound();
    if (settings.buzz) navigator.vibrate?.(pattern);
  }
  document.addEventListener("rushlight:entry", ({ detail: { entry } }) => {
    if ("rolled" in entry.dataset && entry.dataset.actor === document.body.dataset.seatRef) signal(clatter, 25);
  });
  const beckon = () => signal(chime, [60, 80, 60]);
  document.addEventListener("rushlight:wanted", beckon);
  const calls = () => $$(".call, .your-turn").map((call) => call.id);
  let called = calls();
  document.addEventListener("rushlight:updated", () => {
    if (calls().some((id) => !called.includes(id))) beckon();
    called = calls();
  });

  // Only where dice are shown, and the browser lets go whenever the page is hidden.
  let lock;
  function keepAwake() {
    lock?.then((held) => held?.release());
    lock = settings.awake && !document.hidden && $("[data-latest]") ? navigator.wakeLock?.request().catch(() => {}) : null;
  }
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);

  function showTheme() {
    if (settings.theme) document.documentElement.dataset.theme = settings.theme;
    else delete document.documentElement.dataset.theme;
    $("meta[name=theme-color]").content = getComputedStyle(document.body).backgroundColor;
  }
  showTheme();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTheme);

  document.addEventListener("htmx:after:swap", () => {
    for (const field of $$("[data-device] input")) {
      field.disabled = field.type === "checkbox" && !possible[field.name];
      field.checked = field.type === "radio" ? field.value === settings.theme : !field.disabled && settings[field.name];
    }
  });
  on("change", "[data-device] input", (field) => {
    settings[field.name] = field.type === "radio" ? field.value : field.checked;
    try {
      localStorage.setItem(STORED, JSON.stringify(settings));
    } catch {}
    showTheme();
    keepAwake();
    wakeAudio();
    if (field.checked && ["sound", "buzz"].includes(field.name)) signal(clatter, 25);
  });
}
