// What lies outside every live region, and follows one that does not: names in the title, and the right to write.
if ($(".nav[data-campaign-name]")) {
  const read = () => ({ ...$(".nav").dataset, heading: $("main h1")?.textContent.trim() });
  let was = read();
  document.addEventListener("rushlight:updated", () => {
    const now = read();
    if (now.campaignName !== was.campaignName) $(".brand span").textContent = now.campaignName;
    const renamed = new Map([[was.campaignName, now.campaignName], [was.heading, now.heading ?? was.heading]]);
    const title = document.title.split(" · ").map((part) => renamed.get(part) ?? part).join(" · ");
    if (title !== document.title) document.title = title;
    if (now.mayWrite !== was.mayWrite) startAfreshSoon();
    was = now;
  });
}
