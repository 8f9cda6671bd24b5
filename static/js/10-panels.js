// Panels hold forms over the page. A question interrupts a request and waits for one answer.

document.addEventListener("htmx:after:swap", ({ detail }) => {
  const panel = $("#panel");
  if (detail.ctx.target !== panel) return;
  $(".menu:popover-open")?.hidePopover();
  if (!panel.open) panel.showModal();
  // A phone's keyboard comes up only when typing is the first thing to do.
  const first = $("input:not([type=hidden]), select, textarea", panel);
  const typing = first?.matches("input:not([type], [readonly])") && !first.value;
  ($("[autofocus]", panel) ?? (typing ? first : $("[data-close]", panel)))?.focus();
});

$("#panel").addEventListener("close", ({ target: panel }) => panel.open || panel.replaceChildren());

on("click", "[data-close]", (button) => button.closest("dialog").close(""));
// A tap above a panel dismisses it. A drag that began inside, to select text, does not.
on("pointerdown", "#panel", (panel, { target, clientY }) => {
  const outside = target === panel && clientY < panel.getBoundingClientRect().top;
  panel.onclick = outside ? () => panel.close() : null;
});
on("click", "[data-add-row]", (button) => {
  const row = $(":scope > [data-spare][hidden]", button.parentElement);
  row.hidden = false;
  $("input:not([type=hidden]), select", row).focus();
});

// Resolves to the value of the button pressed or the `answer` typed; "" if it was dismissed.
let lastQuestion = Promise.resolve();
function ask(html, prepare = () => {}) {
  const dialog = $("#question");
  const asking = () =>
    new Promise((resolve) => {
      dialog.innerHTML = html;
      prepare(dialog);
      let answer = "";
      dialog.onsubmit = ({ target, submitter }) => (answer = target.elements.answer?.value ?? submitter.value);
      dialog.addEventListener("close", () => resolve(answer), { once: true });
      dialog.showModal();
    });
  return (lastQuestion = lastQuestion.then(asking));
}
