// The search box opens with "/" or Ctrl-K, and the arrow keys walk its results.

function openSearch(event) {
  const dialog = $("#search");
  if (!dialog || $("dialog[open]:not(#search)")) return;
  event.preventDefault();
  if (!dialog.open) dialog.showModal();
  $("input", dialog).select();
  htmx.trigger($("form", dialog), "input"); // What was found last time may have changed.
}

on("click", "[data-opens-search]", (link, event) => openSearch(event));
on("click", "#search", (dialog, { target }) => target === dialog && dialog.close());
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("input, textarea, select");
  if (event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing) openSearch(event);
});

on("keydown", ".search", (search, event) => {
  const stops = $$("input, .rows a", search);
  const at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) stops.at((at + step) % stops.length).focus();
  else if (event.key === "Enter" && at === 0 && stops[1] && $("[data-query]", search).dataset.query === stops[0].value.trim()) stops[1].click();
  else if (event.key === "Escape" && search.open) search.close();
  else return;
  event.preventDefault();
});
