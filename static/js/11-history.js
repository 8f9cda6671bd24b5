// Back closes an open panel. Opening one adds a spare history entry, which Back skips once nothing is open:
// removing the entry instead would race with whatever navigation closed the panel.
{
  let onSpare = !!history.state?.spare;

  function addSpare() {
    if (onSpare || !$("dialog[open]")) return;
    history.scrollRestoration = "manual"; // Closing a panel must leave the page where it is.
    history.replaceState({ beneath: true }, "");
    history.pushState({ spare: true }, "");
    history.scrollRestoration = "auto";
    onSpare = true;
  }
  const opened = new MutationObserver(addSpare);
  for (const dialog of $$("dialog")) opened.observe(dialog, { attributeFilter: ["open"] });

  addEventListener("popstate", ({ state }) => {
    const wentBack = onSpare && state?.beneath;
    onSpare = !!state?.spare;
    if (!wentBack) return;
    setTimeout(() => onSpare || (history.scrollRestoration = "auto"));
    const top = $("#question[open]") ?? $("dialog[open]");
    if (top) top.close();
    else history.back();
  });

  // A page kept in memory by the browser may be hours old, or belong to someone who has since signed out.
  addEventListener("pageshow", ({ persisted }) => persisted && !hasUnsentText() && location.reload());
}
