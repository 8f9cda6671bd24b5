// The picture held up to the table, pins on maps, and a word about files that are too large to send.

// It is fetched only if it has not been closed on this device.
whenShown(() => {
  for (const shown of $$("[data-showing]")) {
    shown.hidden = remember("localStorage", "closed-picture") === shown.dataset.showing;
    if (!shown.hidden && !$(".map", shown)) shown.append($("template", shown).content.cloneNode(true));
  }
});

function closeShownPicture() {
  const shown = $("[data-showing]:not([hidden])");
  if (!shown) return;
  remember("localStorage", "closed-picture", shown.dataset.showing);
  shown.hidden = true;
}
on("click", "[data-dismiss-picture], .shown a", closeShownPicture);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeShownPicture());

on("click", "[data-pin-form] > img", (image, { offsetX, offsetY }) => {
  const percent = (part, whole) => ((100 * part) / whole).toFixed(1);
  const spot = `x=${percent(offsetX, image.clientWidth)}&y=${percent(offsetY, image.clientHeight)}`;
  htmx.ajax("GET", `${image.parentElement.dataset.pinForm}?${spot}`, { target: "#panel" });
});

document.addEventListener("input", ({ target }) => {
  const { mostMegabytes, tooLarge } = target.dataset;
  if (!mostMegabytes) return;
  target.setCustomValidity(target.files[0]?.size > mostMegabytes * 2 ** 20 ? tooLarge : "");
  target.reportValidity();
});
