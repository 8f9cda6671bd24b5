// The table page and the table display.

// Cards are cached apart from the order, so the one whose turn it is gets its mark here.
whenShown(() => {
  const current = $("[data-figure]")?.dataset.figure;
  for (const card of $$(".figure")) card.ariaCurrent = card.id === current ? "true" : null;
});

on("click", "[data-fullscreen]", () => {
  document.documentElement.requestFullscreen?.();
  navigator.wakeLock?.request().catch(() => {});
});

if ($("#shortcuts")) {
  const enabled = $("#shortcuts input");
  enabled.checked = !remember("localStorage", "no-shortcuts");
  enabled.addEventListener("change", () => remember("localStorage", "no-shortcuts", !enabled.checked));
  on("click", '[data-key="?"]', () => $("#shortcuts").showModal());

  // Controls that other templates draw. The rest carry data-key.
  const BORROWED = {
    d: ".tray [name=expression]",
    m: ".talk-box [name=text]",
    s: ".tray [name=secret]",
    r: ".tray [name=real]",
  };
  const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!enabled.checked || event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
    if (key.length > 1 || target.closest(TYPING) || $("dialog[open]")) return;
    const control = /\d/.test(key) ? $$(":popover-open [name=rung]")[key - 1] : $(BORROWED[key] ?? `[data-key="${CSS.escape(key)}"]`);
    if (!control) return;
    event.preventDefault();
    if (control.matches(TYPING)) control.focus();
    else control.click();
  });
}
