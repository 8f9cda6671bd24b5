// While a campaign's zip is being sent and read, shows how far the server has come.

for (const form of document.querySelectorAll("form[data-progress]")) {
  const working = form.querySelector("[data-working]");
  const bar = working.querySelector("progress");
  const pause = () => new Promise((wake) => setTimeout(wake, 500));

  form.addEventListener("submit", async () => {
    if (!working.hidden) return;
    working.hidden = false;
    bar.removeAttribute("value");
    for (await pause(); form.matches("[aria-busy], :has([aria-busy])"); await pause()) {
      const { percent } = await fetch(form.dataset.progress).then((reply) => reply.json()).catch(() => ({}));
      if (percent) bar.value = percent;
    }
    working.hidden = true;
  });
}
