// The live feed. It resumes from the last version seen, so a phone that slept catches up by itself.

if (document.body.dataset.live) {
  const RIGHTS_CHANGED = 4403;
  const SILENCE = 45000; // The server speaks every 20 seconds.
  const root = document.documentElement;
  let socket, timer, subscribed;
  let failures = 0;
  let here = [];

  const after = (delay, then) => {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  };

  const drop = () => {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    root.removeAttribute("data-connected");
  };

  const lost = () => {
    drop();
    // One quick retry comes first, so that a blink shows nothing.
    root.toggleAttribute("data-offline", failures > 0);
    after(Math.min(250 * 2 ** failures++, 10000) * (0.5 + Math.random()), connect);
  };

  const rightsChanged = () => {
    drop();
    emit(document, "unseated");
    startAfreshSoon();
    // With text to send the page stays, and is in touch again once its reader has signed in elsewhere.
    root.toggleAttribute("data-offline", hasUnsentText());
  };

  const showWhoIsHere = () => {
    for (const mark of $$("[data-seat]")) mark.toggleAttribute("data-here", here.includes(mark.dataset.seat));
  };

  function connect() {
    drop();
    subscribed = regionIds().join();
    const { live, seatRef, seatRole } = document.body.dataset;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${live}?seat=${seatRef}&role=${seatRole}&${watching()}`);
    after(10000, lost);
    socket.onclose = ({ code }) => (code === RIGHTS_CHANGED ? rightsChanged() : lost());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      failures = 0;
      root.removeAttribute("data-offline");
      root.setAttribute("data-connected", "");
      after(SILENCE, lost);
      if (message.here) {
        here = message.here;
        showWhoIsHere();
      }
      applyUpdate(message);
    };
  }

  whenShown(() => {
    showWhoIsHere();
    if (subscribed !== regionIds().join()) connect();
  });
  addEventListener("online", connect);
  addEventListener("offline", () => root.setAttribute("data-offline", ""));
  addEventListener("pagehide", drop);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
