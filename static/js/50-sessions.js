// Session times in the reader's own zone, and copying a recap.

whenShown(() => {
  const language = navigator.language;
  const day = { weekday: "long", day: "numeric", month: "long" };
  const yearOf = (at) => (at.getFullYear() === new Date().getFullYear() ? {} : { year: "numeric" });
  for (const time of $$("time[data-day]")) {
    const at = new Date(time.dateTime);
    time.textContent = at.toLocaleDateString(language, { ...day, ...yearOf(at) });
  }
  for (const time of $$("time[data-zoned]")) {
    const at = new Date(time.dateTime);
    const parts = new Intl.DateTimeFormat(language, { timeZoneName: "long" }).formatToParts(at);
    const zone = Object.assign(document.createElement("small"), { textContent: parts.find((part) => part.type === "timeZoneName").value });
    time.replaceChildren(at.toLocaleString(language, { ...day, ...yearOf(at), hour: "numeric", minute: "2-digit" }), " ", zone);
  }
  for (const select of $$("select[data-own-zone]")) {
    const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === own)) select.value = own;
    delete select.dataset.ownZone;
  }
});

// The clipboard API is missing on plain http, so this answers a copy event instead.
on("click", "[data-copy-text]", (button) => {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.copyText);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  getSelection().selectAllChildren(button); // Safari copies only when something is selected
  if (document.execCommand("copy")) toast(button.dataset.copied, "good");
  getSelection().removeAllRanges();
  document.removeEventListener("copy", supply);
});
