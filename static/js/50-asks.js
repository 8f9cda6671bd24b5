// On a page with no strip for the latest result, the roll that answers an ask comes back as a toast.
{
  let answering = false;
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.request.method === "POST") answering = /\/asks\/.*\/answer\/$/.test(ctx.request.action);
  });
  document.addEventListener("rushlight:entry", ({ detail: { entry } }) => {
    if (!answering || entry.dataset.actor !== document.body.dataset.seatRef) return;
    answering = false;
    if (!$("[data-latest]")) toast(entry.dataset.sentence, "");
  });

  let announced;
  whenShown(() => {
    const call = $(".call");
    if (call && call.id !== announced) $("#announcer").textContent = `${call.ariaLabel}: ${$("button", call).textContent}`;
    announced = call?.id;
  });
}
