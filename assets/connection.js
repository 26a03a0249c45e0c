// Flet 1.0.5 stops repainting after its socket reconnects, while taps still count. So when the
// host goes out of touch, cover the page, wait until it answers again, and reload.
(() => {
  const BEAT_MS = 3000;
  let lost = false;

  // The key is in a cookie by now. Keep it out of the history and of screenshots.
  if (new URLSearchParams(location.search).has("key")) {
    history.replaceState(null, "", location.pathname);
  }

  const ping = () =>
    fetch("/ping", { signal: AbortSignal.timeout(2 * BEAT_MS) }).then((reply) => reply.status, () => 0);

  async function outOfTouch() {
    if (lost) return;
    lost = true;
    const cover = Object.assign(document.createElement("div"), { id: "offline" });
    cover.setAttribute("role", "alert");
    const words = cover.appendChild(document.createElement("p"));
    words.textContent = "Out of touch with the table. Your game is saved. Reconnecting…";
    document.body.append(cover);
    for (;;) {
      const status = await ping();
      if (status === 204) return location.reload();
      if (status === 403) words.textContent = "The host has renewed the key. Scan the new QR code.";
      await new Promise((resolve) => setTimeout(resolve, 700));
    }
  }

  window.WebSocket = class extends window.WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("close", outOfTouch);
    }

    send(message) {
      if (!lost) super.send(message);
    }
  };

  // A socket can die without closing, as when the phone walks out of Wi-Fi range. One missed
  // beat may only mean that the page was asleep or busy.
  (async () => {
    for (let missed = 0; missed < 2; ) {
      await new Promise((resolve) => setTimeout(resolve, BEAT_MS));
      missed = document.hidden || (await ping()) === 204 ? 0 : missed + 1;
    }
    outOfTouch();
  })();
  addEventListener("offline", async () => (await ping()) === 204 || outOfTouch());

  // WebKit brings a page back from its history cache unable to paint.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
