"use strict";
// Sets a crowded sheet in smaller type until it fits one page, and shrinks the preview to the screen.
document.fonts.ready.then(() => {
  const SMALLEST = 0.68;
  const paper = $(".paper");
  const overflows = () => {
    const { height, minHeight } = getComputedStyle(paper);
    return parseFloat(height) > parseFloat(minHeight) + 1;
  };
  for (let fit = 1; overflows() && fit > SMALLEST; ) paper.style.setProperty("--fit", (fit -= 0.04));
  $("#overflows").hidden = !overflows();
  const width = paper.offsetWidth;
  const zoom = () => paper.style.setProperty("--zoom", Math.min(1, (document.body.clientWidth - 32) / width));
  zoom();
  addEventListener("resize", zoom);
});
