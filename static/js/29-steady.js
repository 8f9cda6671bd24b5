// Keeps the page still while it changes. Safari has no scroll anchoring, and no browser anchors to a thumb.

const TOUCHABLE = "main :is(button, a, label, input, select, textarea, summary)";
const THUMB_LINGERS = 3000;
let touched, pressing;

document.addEventListener("pointerdown", ({ target, pointerType }) => {
  const control = target.closest?.(TOUCHABLE);
  touched = { control, at: Date.now(), byThumb: pointerType === "touch" };
  if (!control) return;
  pressing ??= [];
  releaseIn(1500);
});
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => releaseIn(80));

let releasing;
function releaseIn(delay) {
  clearTimeout(releasing);
  releasing = setTimeout(() => {
    const held = pressing ?? [];
    pressing = null;
    held.forEach((change) => steadily(change));
  }, delay);
}

// Between a press and its click nothing changes at all, so the tap lands on what it was aimed at.
function afterPress(change) {
  if (pressing) pressing.push(change);
  else steadily(change);
}

function steadily(change) {
  const panes = $$("main .side, main .board").filter((pane) => getComputedStyle(pane).overflowY === "auto");
  const restorers = [document.scrollingElement, ...panes].map((scroller) => keepPlace(scroller, panes));
  restorers.unshift(keepFocus());
  change();
  restorers.forEach((restore) => restore());
}

const topOf = (element) => element.getBoundingClientRect().top;
const isDrawn = (element) => element.getClientRects().length > 0;
const floats = (element, scroller) =>
  element !== scroller && (/fixed|sticky/.test(getComputedStyle(element).position) || floats(element.parentElement, scroller));

const underThumb = () => touched && Date.now() - touched.at < THUMB_LINGERS && touched.control;

function controlsInUse() {
  return [
    underThumb(),
    matchMedia("(hover: hover)").matches && $(`${TOUCHABLE}:hover`),
    $("main :focus-visible"),
  ].filter(Boolean);
}

// A pane that left its top only to keep a control still goes back there, or it would never show the newest.
const borrowedScroll = new WeakMap();

function keepPlace(scroller, panes) {
  const isPage = scroller === document.scrollingElement;
  const { top, bottom } = isPage ? { top: 0, bottom: innerHeight } : scroller.getBoundingClientRect();
  const scrollerOf = (element) => panes.find((pane) => pane.contains(element)) ?? document.scrollingElement;
  const inView = (element) =>
    scrollerOf(element) === scroller && topOf(element) >= top && topOf(element) < bottom && isDrawn(element) && !floats(element, scroller);
  const wasAtTop = scroller.scrollTop < 1 || borrowedScroll.get(scroller) === scroller.scrollTop;
  const beingRead = wasAtTop ? [] : $$("main :is([id], h2, p, button, a)").filter(inView);
  const anchors = [...controlsInUse().filter(inView), ...beingRead].map((element) => [element, topOf(element)]);
  return () => {
    const [anchor, was] = anchors.find(([element]) => isDrawn(element)) ?? [];
    if (anchor) scrollExactly(scroller, topOf(anchor) - was);
    else if (wasAtTop && scroller.scrollTop) scroller.scrollTop = 0;
    borrowedScroll.set(scroller, wasAtTop && !isPage ? scroller.scrollTop : null);
  };
}

// A page too short to scroll that far is given more room at its end.
function scrollExactly(scroller, distance) {
  if (Math.abs(distance) < 0.5) return;
  const wanted = scroller.scrollTop + distance;
  scroller.scrollTop = wanted;
  if (wanted < 0 && underThumb() && touched.byThumb) holdOpen(-wanted);
  if (wanted - scroller.scrollTop < 1) return;
  const filler = scroller === document.scrollingElement ? document.body : scroller.lastElementChild;
  const start = topOf(filler) + scroller.scrollTop - (filler === document.body ? 0 : topOf(scroller));
  Object.assign(filler.style, { flex: "none", minBlockSize: `${wanted + scroller.clientHeight - start}px` });
  scroller.scrollTop = wanted;
}

// At the top there is no scrolling back, so the room that something has left stays open until the thumb is gone.
function holdOpen(room) {
  const { style } = $("main");
  style.marginBlockStart = `${(parseFloat(style.marginBlockStart) || 0) + room}px`;
  const close = () => (underThumb() ? setTimeout(close, 500) : steadily(() => (style.marginBlockStart = "")));
  close();
}

// If the focused control goes, focus stays in its place: on its successor, or on what held it.
function keepFocus() {
  const focused = document.activeElement;
  const holders = [];
  for (let holder = focused?.parentElement; holder && holder !== document.body; holder = holder.parentElement) holders.push(holder);
  const before = new Set($$(CONTROLS));
  return () => {
    if (focused === document.body || document.activeElement !== document.body) return;
    const holder = holders.find(isDrawn);
    const heir = focused.isConnected ? focused : holder && ($$(CONTROLS, holder).find((control) => !before.has(control)) ?? holder);
    if (heir === holder && holder && !holder.hasAttribute("tabindex")) holder.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  };
}
