"use strict";
// The NPC workshop. The helpers come from site.js, which loads first.

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-closes]")) $("#panel").close();
  // On a phone the bench lies below the ladder, out of sight.
  if (ctx.target.id === "bench") {
    ctx.target.focus({ preventScroll: true });
    if (ctx.target.offsetTop > ctx.target.previousElementSibling.offsetTop) ctx.target.scrollIntoView();
  }
});

document.addEventListener("rushlight:updated", ({ detail }) => {
  if (!detail.regions.some((region) => region.dataset.region === "party_changes")) return;
  for (const forecast of $$("[data-forecast]")) forecast.dispatchEvent(new Event("stale"));
});

on("change", "form[data-sift] select", (select) => select.form.requestSubmit());
on("click", "[data-print-cards]", () => print());
