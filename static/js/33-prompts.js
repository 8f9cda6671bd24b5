// A decision that waits out of sight is pointed to until it has been seen.
if ($("#nudge")) {
  const nudge = $("#nudge");
  const seen = new Set();
  const wording = (prompt) => $("p, h2", prompt).textContent.trim();
  const unseen = () => $$("[data-waiting]").find((prompt) => !seen.has(wording(prompt)));

  // The strip of results and the bottom bar hide the edges of the screen.
  const watcher = new IntersectionObserver(
    (sightings) => {
      for (const { target, isIntersecting } of sightings) {
        if (isIntersecting) seen.add(wording(target.closest("[data-waiting]")));
      }
      const prompt = unseen();
      nudge.hidden = !prompt;
      if (!prompt) return;
      $("span", nudge).textContent = wording(prompt);
      nudge.classList.toggle("above", topOf(prompt) < innerHeight / 2);
    },
    { rootMargin: "-70px 0px -90px" },
  );

  let undecided = $$("[data-undecided]").length;
  whenShown(() => {
    const prompts = $$("[data-waiting]");
    for (const text of seen) if (!prompts.some((prompt) => wording(prompt) === text)) seen.delete(text);
    if (!unseen()) nudge.hidden = true;
    watcher.disconnect();
    for (const prompt of prompts) watcher.observe($("p, h2", prompt));

    const marks = $$("[data-undecided]");
    if (marks.length > undecided) {
      if (prompts.length) $("#announcer").textContent += ` ${wording(prompts[0])}`;
      else toast(marks.at(-1).textContent, "");
      emit(document, "wanted");
    }
    undecided = marks.length;
  });

  nudge.addEventListener("click", () => {
    const prompt = unseen();
    prompt.scrollIntoView({ block: "center" });
    $("button", prompt)?.focus({ preventScroll: true });
  });
}
