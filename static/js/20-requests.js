// Every htmx request passes through here. A tap gets a key, which only its retries share.

const NEED_DIE = 428;
const inFlight = new WeakSet();
const PATIENCE = 8000;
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
  } else if (leavingPage || (inFlight.has(source) && !source.matches("[hx-sync]"))) {
    event.preventDefault();
  } else {
    for (const [name, value] of Object.entries(standing)) ctx.request.body.set(name, value ? "on" : "");
    ctx.fetch = (url, request) => write(source, url, request);
  }
});

// Marks the control at once, and says so in words if the answer is slow. Returns the way to stop.
const slowRequests = new Set();
function showWaiting(control) {
  const notice = $("#slow");
  const timer = setTimeout(() => {
    slowRequests.add(timer);
    notice.togglePopover(true);
  }, 1200);
  control.setAttribute("aria-busy", "true");
  return () => {
    clearTimeout(timer);
    control.removeAttribute("aria-busy");
    if (slowRequests.delete(timer) && !slowRequests.size) notice.togglePopover(false);
  };
}

async function read(source, url, request) {
  // Previews and searches ask as one types, and are not waited for.
  const stopWaiting = source.matches("button, a") && showWaiting(source);
  const signal = stopWaiting ? AbortSignal.any([request.signal, AbortSignal.timeout(2 * PATIENCE)]) : request.signal;
  try {
    const response = await fetch(url, { ...request, signal });
    if (response.ok) return response;
    await refuse(source, response);
  } catch (error) {
    if (error.name !== "AbortError") toast($(".toasts").dataset.unreachable);
  } finally {
    if (stopWaiting) stopWaiting();
  }
  return nothing();
}

// While the next page loads, a second tap on this one would do the thing again.
let leavingPage = false;
function leavePage(stopWaiting) {
  const stay = () => {
    leavingPage = false;
    stopWaiting();
  };
  leavingPage = true;
  setTimeout(stay, PATIENCE);
  for (const type of ["pageshow", "hashchange"]) addEventListener(type, stay, { once: true });
}

// A tap that was given up on may have gone through. Until its result shows, the same tap counts as a retry.
let abandoned;
let ownEntries = 0;
document.addEventListener("rushlight:entry", ({ detail: { entry } }) => {
  if (entry.dataset.actor === document.body.dataset.seatRef) ownEntries++;
});

async function write(source, url, request) {
  const control = request.submitter ?? source;
  const tap = request.body instanceof FormData ? newKey() : `${ownEntries} ${url} ${request.body}`;
  const key = abandoned?.tap === tap ? abandoned.key : newKey();
  request.headers["Rushlight-Key"] = key;
  abandoned = null;
  inFlight.add(source);
  try {
    const response = await converse(url, request, control);
    if (!response) {
      abandoned = { tap, key };
      return nothing();
    }
    if (!response.ok) {
      await refuse(source, response);
      return nothing();
    }
    if (refused) steadily(clearRefusals);
    const isUpdate = response.headers.get("Content-Type") === "application/json";
    if (isUpdate) applyUpdate(await response.json());
    if (response.headers.has("HX-Redirect")) leavePage(showWaiting(control));
    if (isUpdate || response.headers.has("HX-Redirect")) {
      emit(source.isConnected ? source : document, "done", { form: request.form, sent: request.body, isUpdate });
      if (!source.closest("[data-stay]")) source.closest("dialog")?.close();
      source.closest(":popover-open")?.hidePopover();
    }
    return isUpdate ? nothing() : response;
  } finally {
    inFlight.delete(source);
  }
}

// The server's whole answer, or null if three tries bring none.
async function send(url, request, control) {
  const stopWaiting = showWaiting(control);
  try {
    for (const pause of [400, 800, 0]) {
      Object.assign(request.headers, { "X-CSRFToken": csrfToken(), "Rushlight-Live": watching() });
      try {
        const raw = await fetch(url, { ...request, signal: request.body instanceof FormData ? null : AbortSignal.timeout(PATIENCE) });
        if (![502, 503, 504].includes(raw.status)) return new Response(raw.status === 204 ? null : await raw.blob(), raw);
      } catch {}
      await new Promise((wake) => setTimeout(wake, pause));
    }
    return null;
  } finally {
    stopWaiting();
  }
}

// Sends until the server has answered, supplying real dice as it asks for them. Null if the user gives up.
async function converse(url, request, control) {
  for (;;) {
    const response = await send(url, request, control);
    if (!response) {
      if (!(await ask($("#no-answer").innerHTML))) return null;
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

addEventListener("online", () => $("#question[open] [value=again]")?.click());
