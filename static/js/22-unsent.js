// Text that is typed and not yet sent: a panel keeps it when dismissed, and no reload takes it away.

const isChanged = (field) => {
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  return field.value !== startingValue(field);
};
const holdsText = (field) => /^(text|textarea)$/.test(field.type) && !field.readOnly && isChanged(field);
const hasUnsentText = () => $$("form[hx-post]").flatMap(editableIn).some(holdsText);

{
  const PANEL_FORM = "#panel form[hx-post]:not([data-draft])";
  const keyOf = (form) => `panel:${form.getAttribute("hx-post")}:${$("#panel-title")?.textContent}`;
  // A field that now opens with another value is no longer the field that was typed in.
  const labelled = (form) => editableIn(form).map((field, at) => [`${at}:${field.name}:${startingValue(field)}`, field]);

  on("input", PANEL_FORM, (form) => {
    const changed = labelled(form).filter(([, field]) => isChanged(field));
    const values = changed.map(([label, field]) => [label, isTicked(field) ? field.checked : field.value]);
    remember("sessionStorage", keyOf(form), changed.some(([, field]) => holdsText(field)) ? Object.fromEntries(values) : null);
  });

  document.addEventListener("htmx:after:swap", ({ detail }) => {
    if (detail.ctx.target !== $("#panel")) return;
    for (const form of $$(PANEL_FORM)) {
      const kept = remember("sessionStorage", keyOf(form)) ?? {};
      const fields = labelled(form).filter(([label]) => label in kept);
      for (const [label, field] of fields) {
        field[isTicked(field) ? "checked" : "value"] = kept[label];
        field.closest("[data-spare]")?.removeAttribute("hidden");
      }
      fields[0]?.[1].dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  document.addEventListener("rushlight:done", ({ detail: { form } }) => form && remember("sessionStorage", keyOf(form), null));
}

// Loads the page again: at once, or else when the text on it has been sent.
let reloadIsDue = false;
async function startAfresh() {
  if (!hasUnsentText()) return location.reload();
  if (reloadIsDue) return;
  reloadIsDue = true;
  document.addEventListener("rushlight:done", ({ detail }) => detail.isUpdate && startAfresh());
  if (await ask($("#out-of-date").innerHTML)) location.reload();
}

// A tap that changes its own rights, such as leaving, has somewhere to go next: let it get there first.
function startAfreshSoon() {
  setTimeout(() => (leavingPage || $("[aria-busy=true]") ? startAfreshSoon() : startAfresh()), 150);
}

// Signing out on purpose is another matter: no tab may go on showing the campaign.
{
  const signOuts = new BroadcastChannel("rushlight:sign-out");
  signOuts.onmessage = () => document.body.dataset.live && location.reload();
  on("rushlight:done", "[data-forget]", () => signOuts.postMessage(""));
}
