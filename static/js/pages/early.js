// The one script that runs before the first paint: the theme must not flash, and an early tap must not be lost.
try {
  const { theme } = JSON.parse(localStorage.getItem("rushlight:device"));
  if (theme) document.documentElement.dataset.theme = theme;
} catch {}

{
  // Left to the browser, a form that htmx has yet to claim would put its fields in the address.
  const waiting = new AbortController();
  let replay;
  const hold = (type, selector, again) =>
    addEventListener(
      type,
      (event) => {
        const element = event.target.closest?.(selector);
        if (!element) return;
        event.preventDefault();
        event.stopPropagation();
        replay = () => again(element, event);
      },
      { capture: true, signal: waiting.signal },
    );
  hold("submit", "form[hx-post]:not([method=post])", (form, { submitter }) => form.requestSubmit(submitter));
  hold("click", "button:is([hx-post], [hx-get])", (button) => button.click());
  addEventListener("rushlight:ready", () => {
    waiting.abort();
    replay?.();
  });
}
