// Puts an update on the page. A reply can race a push, so anything older than what is shown is dropped.

const loadedVersion = Number(document.body.dataset.version ?? 0);
let upTo = loadedVersion;
const regionVersions = new WeakMap();
const heardEntries = new Map();

const regionIds = () => [...new Set($$("[data-region]").map((region) => region.dataset.region))];

function watching() {
  return new URLSearchParams([["since", upTo], ...regionIds().map((id) => ["region", id])]).toString();
}

function applyUpdate(update) {
  if (update.reload) startAfresh();
  else if (update.version || update.entries) afterPress(() => keepingRefusal(() => showUpdate(update)));
}

function showUpdate({ version, entries = [], regions = {} }) {
  const changed = $$("[data-region]").filter(
    (region) => region.dataset.region in regions && version > (regionVersions.get(region) ?? loadedVersion),
  );
  for (const region of changed) {
    regionVersions.set(region, version);
    morph(region, regions[region.dataset.region], true);
  }
  entries.forEach(showEntry);
  upTo = Math.max(upTo, version ?? 0);
  if (changed.length || entries.length) emit(document, "updated", { regions: changed });
}

const numberOf = (entry) => Number(entry.id.replace(/\D/g, ""));

function showEntry({ number, version, html }) {
  if (version <= (heardEntries.get(number) ?? loadedVersion)) return;
  const entry = parse(html).firstElementChild;
  const isNew = !heardEntries.has(number) && !entry.matches(".undone") && !$(`#entry-${number}`);
  heardEntries.set(number, version);
  entry.classList.toggle("fresh", isNew);
  for (const log of $$("[data-log]")) placeEntry(log, entry.cloneNode(true));
  for (const strip of $$("[data-latest]")) showLatest(strip, entry.cloneNode(true), isNew);
  if (isNew) {
    $("#announcer").textContent = entry.dataset.sentence;
    emit(document, "entry", { entry });
  }
}

function placeEntry(log, entry) {
  const shown = $(`#${entry.id}`, log);
  if (shown) {
    if (Number(shown.dataset.version) >= Number(entry.dataset.version)) return;
    morph(shown, entry.outerHTML, false);
  } else {
    if (log.dataset.log && !entry.dataset.about.includes(log.dataset.log)) return;
    const older = $$(".entry", log).find((other) => numberOf(other) < numberOf(entry));
    if (!older && $(".older", log)) return; // It belongs to a stretch that is not loaded.
    log.insertBefore(entry, older ?? null);
    htmx.process(entry);
  }
}

// The strip shows everyone's rolls, and whatever this seat does.
function showLatest(strip, entry, isNew) {
  const shown = $(".entry", strip);
  const wanted = "rolled" in entry.dataset || (entry.dataset.actor === document.body.dataset.seatRef && !entry.matches(".talk"));
  const at = shown ? numberOf(shown) : 0;
  if (numberOf(entry) === at || (isNew && wanted && numberOf(entry) > at)) {
    entry.id = `latest-${numberOf(entry)}`;
    strip.replaceChildren(entry);
  }
}
