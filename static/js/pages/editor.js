"use strict";
// The journal's editor: toolbar, preview and completion of links. Drafts are kept by site.js.
{
  const form = $("#editor");
  const text = $("#text");
  const preview = $("#preview");
  const previewButton = $("#show-preview");
  const completions = $("#completions");

  // Only execCommand leaves the browser's own undo working.
  function replace(start, end, words) {
    showPreview(false);
    text.focus();
    text.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, words)) return;
    text.setRangeText(words, start, end, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function wrap({ wrap: opening, closeWith: closing = opening }) {
    const { value, selectionStart, selectionEnd } = text;
    const inner = value.slice(selectionStart, selectionEnd).trim();
    const start = inner ? value.indexOf(inner, selectionStart) : selectionEnd;
    const end = start + inner.length;
    const before = value.slice(0, start);
    const isBold = opening === "*" && /(^|[^*])\*\*$/.test(before);
    const undoing = inner && before.endsWith(opening) && value.startsWith(closing, end) && !isBold;
    // Marks inside a new passage would close it early, and leave their text in the open.
    const words = opening === "%%" ? inner.replaceAll("%%", "") : inner;
    if (undoing) replace(start - opening.length, end + closing.length, words);
    else replace(start, end, opening + words + closing);
    const from = start + (undoing ? -opening.length : opening.length);
    text.setSelectionRange(from, from + words.length);
    complete();
  }

  function prefix(mark) {
    const { value, selectionStart, selectionEnd } = text;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
    const lines = value.slice(start, end).split("\n");
    const undoing = lines.every((line) => line.startsWith(mark));
    replace(start, end, lines.map((line) => (undoing ? line.slice(mark.length) : mark + line)).join("\n"));
  }

  const insert = (words) => replace(text.selectionStart, text.selectionEnd, words);

  on("mousedown", ".tools button", (button, event) => event.preventDefault()); // The keyboard stays up.
  on("click", "[data-wrap]", (button) => wrap(button.dataset));
  on("click", "[data-prefix]", (button) => prefix(button.dataset.prefix));
  on("click", "[data-insert]", (button) => {
    button.closest("dialog")?.close();
    insert(button.dataset.insert);
  });
  document.addEventListener("rushlight:insert", ({ detail }) => insert(detail.text));

  function showPreview(shown) {
    preview.hidden = !shown;
    text.hidden = shown;
    previewButton.setAttribute("aria-pressed", shown);
  }
  previewButton.addEventListener("click", () => (preview.hidden ? emit(previewButton, "preview") : showPreview(false)));
  form.addEventListener("submit", () => showPreview(false));
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.response.status !== 200) return;
    if (ctx.target === preview) showPreview(true);
    if (ctx.target === $("#conflict")) ctx.target.scrollIntoView();
  });

  const openLink = () => text.value.slice(0, text.selectionEnd).match(/\[\[([^[\]|#\n]{0,80})$/);
  const chosen = () => $("[aria-selected=true]", completions);
  let asked;

  function choose(option) {
    chosen()?.removeAttribute("aria-selected");
    completions.hidden = !option;
    if (!option) return text.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", "true");
    text.setAttribute("aria-activedescendant", option.id);
    completions.scrollLeft = option.offsetLeft - completions.clientWidth / 3;
  }

  function stopCompleting() {
    asked = undefined;
    choose(null);
  }

  async function complete() {
    const typed = openLink()?.[1];
    if (typed === undefined) return stopCompleting();
    if (typed === asked) return;
    asked = typed;
    const reply = await fetch(`${text.dataset.complete}?${new URLSearchParams({ q: typed })}`, { redirect: "manual" }).catch(() => null);
    const html = reply?.ok ? await reply.text() : "";
    if (asked !== typed) return;
    completions.innerHTML = html;
    choose(completions.firstElementChild);
  }

  function accept(option) {
    const open = openLink();
    const rest = text.value.slice(text.selectionEnd).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
    if (open) replace(open.index, text.selectionEnd + rest.length, option.dataset.link);
    stopCompleting();
  }

  text.addEventListener("input", complete);
  text.addEventListener("blur", stopCompleting);
  text.addEventListener("click", stopCompleting);
  on("click", "#completions button", accept);
  text.addEventListener("keydown", (event) => {
    const option = chosen();
    const held = (event.ctrlKey || event.metaKey) && !event.altKey;
    const shortcut = held && $$("[data-key]", form).find((button) => button.dataset.key === event.key);
    if (event.isComposing) return;
    if (shortcut) shortcut.click();
    else if (held && ["Enter", "s"].includes(event.key)) form.requestSubmit();
    else if (!option) return;
    else if (event.key === "ArrowDown") choose(option.nextElementSibling ?? completions.firstElementChild);
    else if (event.key === "ArrowUp") choose(option.previousElementSibling ?? completions.lastElementChild);
    else if (["Enter", "Tab"].includes(event.key)) accept(option);
    else if (event.key === "Escape") stopCompleting();
    else return;
    event.preventDefault();
  });

  $("#drafted").hidden = !remember("localStorage", draftKey(form));
  $("#discard").addEventListener("click", ({ target }) => {
    if (!confirm(target.dataset.ask)) return;
    remember("localStorage", draftKey(form), null);
    location.reload();
  });
}
