// Tells the service worker when to bring its copies up to date. Plain http has no worker, and needs none.
if (navigator.serviceWorker && !$("[data-kept]")) {
  const { serviceWorker } = navigator;
  const refresh = async () => (await serviceWorker.getRegistration())?.active?.postMessage("refresh");
  let timer;

  // The worker's own requests wait until the page has had its turn.
  addEventListener("load", () => {
    const address = $("[data-worker]")?.dataset.worker;
    if (!address) return refresh();
    setTimeout(() => serviceWorker.register(address).then(() => serviceWorker.ready).then(refresh, () => {}), 1000);
  });
  document.addEventListener("rushlight:updated", ({ detail }) => {
    if (!detail.regions.some((region) => region.dataset.region === "own_sheets")) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, 1000);
  });
  document.addEventListener("rushlight:unseated", refresh);
  document.addEventListener("visibilitychange", () => document.hidden && refresh());
}

for (const time of $$("time[data-kept][datetime]")) {
  const minutes = Math.round((Date.now() - new Date(time.dateTime)) / 60000);
  const [size, unit] = [[1440, "day"], [60, "hour"]].find(([size]) => minutes >= size) ?? [1, "minute"];
  const age = new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.max(Math.floor(minutes / size), 1), unit);
  time.textContent = `${age} (${time.textContent})`;
  addEventListener("online", () => location.reload());
}
on("click", "[data-reload]", () => location.reload());
