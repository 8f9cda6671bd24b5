// A refusal shows its reason beside the control. Nothing is swapped, so whatever was typed stays.

let refused;

function clearRefusals() {
  refused?.note.remove();
  refused?.field?.removeAttribute("aria-invalid");
  refused?.field?.removeAttribute("aria-describedby");
  refused = null;
}

function placeRefusal() {
  const { source, field, note } = refused;
  const footer = source.closest("form")?.querySelector(":scope > footer");
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", "refusal");
    (field.closest(".field, .joined, .check") ?? field).after(note);
  } else if (footer) {
    footer.before(note);
  } else {
    (source.closest(".stats, .actions, .meter, .stepper, .callout, li > *, form") ?? source).after(note);
  }
}

async function refuse(source, response) {
  const problem = await response.json().catch(() => ({}));
  const reason = problem.reason ?? $(".toasts").dataset.failed;
  clearRefusals();
  if (!source.isConnected) return toast(reason);
  const note = Object.assign(document.createElement("p"), { id: "refusal", className: "refusal", role: "alert", textContent: reason });
  const field = problem.field && source.closest("form")?.querySelector(`[name="${CSS.escape(problem.field)}"]:not([type=hidden])`);
  refused = { source, field: field || null, note, at: Date.now() };
  placeRefusal();
  refused.field?.closest("details")?.setAttribute("open", "");
  refused.field?.focus();
  note.scrollIntoView({ block: "nearest" });
}

// The server's HTML knows nothing of the refusal, so an update would wipe it before it had been read.
function keepingRefusal(change) {
  const wasShown = refused?.note.isConnected;
  change();
  if (!wasShown || refused?.note.isConnected !== false) return;
  refused.note.removeAttribute("role"); // It has been announced once.
  if (refused.source.isConnected) placeRefusal();
  else if (Date.now() - refused.at < 5000) toast(refused.note.textContent);
}
