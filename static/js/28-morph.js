// Morphing keeps focus, ticks and unsent text, so long as each control is matched with itself.

const CONTROLS = "button, a[href], input:not([type=hidden]), select, textarea, summary";

// What the reader or the script has set is not the server's to change.
const isOurs = (element, name) =>
  (name === "open" && element.tagName === "DETAILS") || name === "aria-busy" || (name === "tabindex" && element.matches(":focus"));

let htmxMorph;
htmx.registerExtension("rushlight", {
  init: (api) => (htmxMorph = api.morph),
  htmx_before_morph_attr: (element, { attrName }) => !isOurs(element, attrName),
});

// Without an id, htmx matches by position, and the button under a thumb could become its neighbour.
// So each control is given one, made from what the control does.
const controlIds = new Map();
function nameControls(root, scope) {
  const seen = new Map();
  for (const control of $$(CONTROLS, root)) {
    if (control.id && !control.id.startsWith("control-")) continue;
    const purpose = ["hx-post", "hx-get", "hx-vals", "href", "name", "popovertarget"].map((name) => control.getAttribute(name));
    const choice = control.tagName === "BUTTON" || isTicked(control) ? control.value : "";
    const what = [scope, control.tagName, control.closest("form")?.getAttribute("hx-post"), ...purpose, choice].join();
    seen.set(what, (seen.get(what) ?? 0) + 1);
    const key = `${what},${seen.get(what)}`;
    if (!controlIds.has(key)) controlIds.set(key, `control-${controlIds.size}`);
    control.id = controlIds.get(key);
  }
}

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

const morphScopes = new WeakMap();
let morphed = 0;
function morph(element, html, inside) {
  const fragment = parse(html);
  if (!morphScopes.has(element)) morphScopes.set(element, morphed++);
  for (const root of [element, fragment]) nameControls(root, morphScopes.get(element));
  htmxMorph(element, fragment, inside);
  htmx.process(element);
}
