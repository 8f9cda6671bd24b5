// Every htmx request passes through here. A tap gets a key, which only its retries share.

const NEED_DIE = 428;
const inFlight = new WeakSet();
const nothing = () => new Response(null, { status: 204 });

function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
}

function csrfToken() {
  return document.cookie.match(`(?:^|; )${document.body.dataset.csrf}=([^;]*)`)?.[1] ?? "";
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const source = ctx.sourceElement;
  if (ctx.request.method === "GET") {
    ctx.fetch = (url, request) => read(source, url, request);
  } else if (inFlight.has(source) && !source.matches("[hx-sync]")) {
    event.preventDefault();
  } else {
    ctx.request.headers["Rushlight-Key"] = newKey();
    for (const [name, value] of Object.entries(standing)) ctx.request.body.set(name, value ? "on" : "");
    ctx.fetch = (url, request) => write(source, url, request);
  }
});

async function read(source, url, request) {
  try {
    const response = await fetch(url, request);
    if (response.ok) return response;
    await refuse(source, response);
  } catch (error) {
    if (error.name !== "AbortError") toast($(".toasts").dataset.unreachable);
  }
  return nothing();
}

async function write(source, url, request) {
  const button = request.submitter ?? source;
  inFlight.add(source);
  button.setAttribute("aria-busy", "true");
  try {
    const response = await converse(url, request);
    if (!response) return nothing();
    if (!response.ok) {
      await refuse(source, response);
      return nothing();
    }
    clearRefusals();
    const isUpdate = response.headers.get("Content-Type") === "application/json";
    if (isUpdate) applyUpdate(await response.json());
    if (isUpdate || response.headers.has("HX-Redirect")) {
      emit(source.isConnected ? source : document, "done", { form: request.form, sent: request.body, isUpdate });
      if (!source.closest("[data-stay]")) source.closest("dialog")?.close();
      source.closest(":popover-open")?.hidePopover();
    }
    return isUpdate ? nothing() : response;
  } finally {
    inFlight.delete(source);
    button.removeAttribute("aria-busy");
  }
}

// Sends until the server has answered, supplying real dice as it asks for them. Null if the user gives up.
async function converse(url, request) {
  const uploading = request.body instanceof FormData;
  for (let failures = 0; ; ) {
    Object.assign(request.headers, { "X-CSRFToken": csrfToken(), "Rushlight-Live": watching() });
    let response;
    try {
      const raw = await fetch(url, { ...request, signal: uploading ? null : AbortSignal.timeout(8000) });
      response = new Response(raw.status === 204 ? null : await raw.blob(), raw);
    } catch {}
    if (!response || [502, 503, 504].includes(response.status)) {
      if (++failures < 3) await new Promise((wake) => setTimeout(wake, 400 * failures));
      else if (!(await ask($("#no-answer").innerHTML))) return null;
    } else if (response.status === NEED_DIE) {
      const faces = request.body.getAll("faces");
      const face = await ask(await response.text(), (dialog) => {
        const soFar = $("[data-so-far]", dialog);
        if (faces.length) soFar.textContent = `${soFar.dataset.soFar} ${faces.join(", ")}`;
      });
      if (face === "") return null;
      request.body.append("faces", face);
    } else {
      return response;
    }
  }
}

function clearRefusals() {
  for (const note of $$("#refusal")) note.remove();
  for (const field of $$("[aria-describedby=refusal]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

// Shows the reason beside the control. Nothing is swapped, so whatever was typed stays.
async function refuse(source, response) {
  const problem = await response.json().catch(() => ({}));
  const reason = problem.reason ?? $(".toasts").dataset.failed;
  clearRefusals();
  if (!source.isConnected) return toast(reason);
  const note = Object.assign(document.createElement("p"), { id: "refusal", className: "refusal", role: "alert", textContent: reason });
  const form = source.closest("form");
  const field = problem.field && form && $(`[name="${CSS.escape(problem.field)}"]:not([type=hidden])`, form);
  const footer = form && $(":scope > footer", form);
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", "refusal");
    field.closest("details")?.setAttribute("open", "");
    (field.closest(".field, .joined, .check") ?? field).after(note);
    field.focus();
  } else if (footer) {
    footer.before(note);
  } else {
    (source.closest(".stats, .actions, .meter, .stepper, .callout, li > *, form") ?? source).after(note);
  }
  note.scrollIntoView({ block: "nearest" });
}
