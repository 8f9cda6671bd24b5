// The dice tray, and anything else on a campaign page that has data-roll="2d6".
{
  const MOST_RECENT = 8;
  const BONUS = /^(.*?)([-+]\s*\d+)?$/s;
  const boxOf = (element) => $("[name=expression]", element.closest("[data-tray]"));
  let wantsToast = false;

  on("click", "[data-roll]", (source, event) => {
    const address = $("[data-roll-to]")?.dataset.rollTo;
    if (!address) return;
    event.preventDefault();
    wantsToast = !source.closest("[data-tray]");
    htmx.ajax("POST", address, { source, swap: "none", values: { expression: source.dataset.roll } });
  });

  document.addEventListener("rushlight:entry", ({ detail: { entry } }) => {
    if (entry.dataset.actor !== document.body.dataset.seatRef || !$(".throw", entry)) return;
    const shown = entry.cloneNode(true);
    shown.removeAttribute("id");
    $(".undo", shown)?.remove();
    $("[data-tray-result]")?.replaceChildren(shown);
    if (wantsToast) toast(entry.dataset.sentence, "");
    wantsToast = false;
  });

  // Changes the dice at the start of the box, and leaves any comparison or label after them.
  function rewrite(button, change) {
    const box = boxOf(button);
    const [, dice, rest] = box.value.match(/^(.*?)((?:\s*(?:[<>=#]|\s[a-z]{2})).*|\s*)$/is);
    box.value = change(dice, rest).trim();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  on("click", "[data-gather]", (button) =>
    rewrite(button, (dice, rest) => {
      const die = button.dataset.gather;
      const same = new RegExp(`(^|\\+\\s*)(\\d*)${die}(?=\\s*([-+]|$))`, "i");
      if (same.test(dice)) return dice.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`) + rest;
      const [, start, bonus = ""] = dice.match(BONUS);
      return (/[^-+*/\s]\s*$/.test(start) ? `${start}+${die}` : start + die) + bonus + rest;
    }),
  );

  on("click", "[data-shift]", (button) =>
    rewrite(button, (dice, rest) => {
      const [, start, bonus = "0"] = dice.match(BONUS);
      const total = Number(bonus.replace(/\s/g, "")) + Number(button.dataset.shift);
      return start + (total > 0 ? `+${total}` : total || "") + rest;
    }),
  );

  on("click", "[data-lean]", (button) =>
    rewrite(button, (dice, rest) => {
      const lean = ` ${button.dataset.lean}`;
      const was = rest.match(/\s(adv|dis)\b/i)?.[0] ?? "";
      return (dice || "d20") + (was === lean ? "" : lean) + rest.replace(was, "");
    }),
  );

  function showRecent() {
    const recent = remember("localStorage", "recent-dice") ?? [];
    for (const row of $$("[data-recent]")) {
      if (recent.join() === $$("button", row).map((button) => button.dataset.roll).join()) continue;
      row.replaceChildren(
        ...recent.map((text) => {
          const button = Object.assign(document.createElement("button"), { className: "small", textContent: text });
          button.dataset.roll = text;
          return button;
        }),
      );
    }
  }
  whenShown(showRecent);

  on("input", ".tray-typed", clearRefusals);
  on("rushlight:done", ".tray-typed", (form, { detail }) => {
    const text = detail.sent.get("expression").trim();
    const others = (remember("localStorage", "recent-dice") ?? []).filter((other) => other !== text);
    remember("localStorage", "recent-dice", [text, ...others].slice(0, MOST_RECENT));
    showRecent();
    // Once the box has been emptied, so that a late reading of the old text is dropped.
    setTimeout(() => boxOf(form).dispatchEvent(new Event("input")));
  });
}
