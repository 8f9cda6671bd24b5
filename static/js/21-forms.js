// What forms keep and forget: standing switches, drafts, and the chances on roll buttons.

// "Secret" and "Real dice" hold for every roll from this tab until they are switched off.
const standing = remember("sessionStorage", "standing") ?? {};
for (const box of $$("[data-standing]:checked")) standing[box.name] = true; // ticked while this script was loading
function showStanding() {
  for (const box of $$("[data-standing]")) box.checked = !!standing[box.name];
  // The switches scroll away, so the Dice button and every panel wear a mark.
  const marks = Object.keys(standing).filter((name) => standing[name]).map((name) => $("#standing")?.dataset[name]);
  document.documentElement.toggleAttribute("data-switched", marks.length > 0);
  document.documentElement.style.setProperty("--standing", JSON.stringify(marks.join(" · ")));
  document.documentElement.style.setProperty("--standing-for", JSON.stringify($("#standing")?.dataset.for ?? ""));
}
whenShown(showStanding);
on("change", "[data-standing]", (box) => {
  standing[box.name] = box.checked;
  remember("sessionStorage", "standing", standing);
  showStanding();
});

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const startingValue = (field) => (field.tagName === "SELECT" ? ($("option[selected]", field) ?? field.options[0])?.value : field.defaultValue);
const editableIn = (form) => $$("input[name]:not([type=hidden], [type=file], [type=password], [data-standing]), textarea[name], select[name]", form);

// A form with data-draft keeps what is typed, under that key, until it has been sent.
// The version that the text was based on goes with it (data-drafted), so an old draft cannot overwrite.
const draftedIn = (form) => [...editableIn(form), ...$$("[data-drafted]", form)];
const draftKey = (form) => `draft:${form.dataset.draft}`;
const restored = new WeakSet();
on("input", "form[data-draft]", (form) => {
  const values = draftedIn(form).filter((field) => !isTicked(field) || field.checked);
  remember("localStorage", draftKey(form), values.map((field) => [field.name, field.value]));
});
whenShown(() => {
  for (const form of $$("form[data-draft]:not([data-conflict])")) {
    const draft = !restored.has(form) && remember("localStorage", draftKey(form));
    restored.add(form);
    if (!draft) continue;
    for (const field of draftedIn(form)) {
      if (field.matches(":focus") && !isTicked(field) && field.value !== startingValue(field)) continue; // typed while loading
      const at = draft.findIndex(([name, value]) => name === field.name && (!isTicked(field) || value === field.value));
      if (isTicked(field)) field.checked = at >= 0;
      else if (at >= 0) field.value = draft.splice(at, 1)[0][1];
      if (!isTicked(field) && field.value !== field.defaultValue) field.closest("[data-spare]")?.removeAttribute("hidden");
    }
    emit(form, "restored");
  }
});

// After a tap has gone through, its form starts afresh, apart from anything typed since.
document.addEventListener("rushlight:done", ({ detail: { form, sent, isUpdate } }) => {
  if (!form) return;
  if (form.dataset.draft) remember("localStorage", draftKey(form), null);
  if (!isUpdate) return;
  for (const field of editableIn(form).filter((field) => !field.closest("[data-keep]"))) {
    if (isTicked(field)) field.checked = field.defaultChecked;
    else if (field.tagName === "SELECT") field.value = startingValue(field);
    else if (sent.getAll(field.name).includes(field.value)) field.value = field.defaultValue;
  }
  if (form.dataset.chances && changedChances.has(form)) showChances(form);
});

// The server renders each button's chance with no options chosen; these follow the options.
const changedChances = new WeakMap();
async function showChances(form) {
  const buttons = $$("button:has(.chance)", form);
  const query = new URLSearchParams(new FormData(form));
  for (const button of buttons) query.append("_button", `${button.name}=${button.value}`);
  changedChances.set(form, query);
  const chances = await fetch(`${form.dataset.chances}?${query}`).then((reply) => reply.json(), () => []).catch(() => []);
  if (changedChances.get(form) !== query) return;
  buttons.forEach((button, index) => ($(".chance", button).textContent = chances[index] ?? ""));
}
on("change", "form[data-chances]", (form, { target }) => target.matches("[data-standing]") || showChances(form));
document.addEventListener("rushlight:updated", ({ detail }) => {
  for (const form of detail.regions.flatMap((region) => $$("form[data-chances]", region))) {
    if (changedChances.has(form)) showChances(form);
  }
});
