// Invite links, password boxes, and what a browser forgets at sign-out.

on("click", "[data-copy-link]", (button) => {
  $("input", button.parentElement).select();
  // The clipboard API is missing on plain http, which is what a home network has.
  if (document.execCommand("copy")) toast(button.dataset.copyLink, "good");
});

on("click", "[data-print-card]", () => print());

on("change", "[data-show-password]", (box) => (box.form.elements.password.type = box.checked ? "text" : "password"));

on("rushlight:done", "[data-forget]", () => {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {}
  window.caches?.keys().then((names) => names.forEach((name) => caches.delete(name)));
});
