// The files in this folder are joined in name order into site.js, after htmx, and share one scope.

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// Listens on the document, so it also serves elements that arrive later.
function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

// Runs `prepare` now, and again whenever new HTML has been put on the page.
function whenShown(prepare) {
  prepare();
  document.addEventListener("htmx:after:swap", () => prepare());
  document.addEventListener("rushlight:updated", () => prepare());
}

function emit(target, name, detail) {
  return target.dispatchEvent(new CustomEvent(`rushlight:${name}`, { bubbles: true, cancelable: true, detail }));
}

function toast(text, tone = "bad") {
  const note = Object.assign(document.createElement("div"), { className: "toast", textContent: text });
  if (tone) note.dataset.tone = tone;
  $(".toasts").append(note);
  setTimeout(() => note.remove(), 6000);
}

// Storage can be full or switched off, and the page must work without it.
function remember(kind, key, value) {
  try {
    const storage = window[kind];
    const name = `rushlight:${document.body.dataset.seatRef ?? ""}:${key}`;
    if (value === undefined) return JSON.parse(storage.getItem(name));
    if (value === null) storage.removeItem(name);
    else storage.setItem(name, JSON.stringify(value));
  } catch {}
  return null;
}

// From here on, taps are htmx's: early.js lets go of any that it has held.
document.addEventListener("DOMContentLoaded", () => {
  htmx.process(document.body);
  emit(document, "ready");
});

whenShown(() => {
  for (const link of $$(".nav a")) {
    if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
  }
  for (const time of $$("time[datetime]:empty")) {
    const at = new Date(time.dateTime);
    const today = at.toDateString() === new Date().toDateString();
    time.textContent = at.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" });
  }
});
