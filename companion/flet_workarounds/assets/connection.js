// Keeps a served page in touch with its host. Flet 1.0.5 stops repainting after its socket
// reconnects, while taps still count. So when the host goes out of touch, cover the page, wait
// until it answers again, and reload. `pageWords` comes from words.js, in the page's language.
(() => {
  const BEAT_MS = 3000;
  const RECEIPT_MS = 1500;
  const LONG_MS = 60000;
  // The words for the codes with which the gate closes a socket or refuses a request.
  const FAREWELLS = {
    4000: "invitationEnded", 410: "invitationEnded", 4001: "keyRenewed", 403: "keyRenewed",
  };
  const TAP_LOST = "companion-tap-lost";
  const TAB = "companion-tab";
  // The start of Flet's MessagePack message for something that the player did.
  const TAP = /name.(click|tap|long_press|submit|change|result)/s;
  const PICKED = /name.result/s;

  // Messages to the host are counted, and its receipts say how many it has handled.
  let sent = 0;
  let handled = 0;
  let lastTap = 0;
  let lost = false;
  let cover = null;
  let farewell = null;
  // Android drops the socket behind its file picker, and a reload would lose the file.
  let picking = false;
  let picked = null; // { file, address, number }, until the host has it or has handled that message

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const inTouch = () => !lost && handled >= lastTap;

  // The key is in a cookie by now. Keep it out of the history and of screenshots.
  if (new URLSearchParams(location.search).has("key")) {
    history.replaceState(null, "", location.pathname);
  }

  function ping() {
    const request = new AbortController();
    setTimeout(() => request.abort(), 2 * BEAT_MS);
    return fetch("/ping", { signal: request.signal }).then((reply) => reply.status, () => 0);
  }

  function say(parent, tag, name) {
    const element = parent.appendChild(document.createElement(tag));
    element.dataset.words = name;
    element.textContent = pageWords[name];
    return element;
  }

  function alertBox(id) {
    const box = Object.assign(document.createElement("div"), { id });
    box.setAttribute("role", "alert");
    return document.documentElement.appendChild(box); // Flutter takes every touch in the body
  }

  // A phone that slept through the end of the invitation heard no farewell, and can only guess.
  function explainCover(longLost = false) {
    const name = farewell ?? (longLost ? "longOutOfTouch" : "outOfTouch");
    if (!cover || cover.firstChild?.dataset.words === name) return;
    cover.replaceChildren();
    say(cover, "p", name);
  }

  async function coverUntilInTouch() {
    if (cover || inTouch()) return;
    const mine = (cover = alertBox("offline"));
    const since = Date.now();
    explainCover();
    while (cover === mine) {
      const status = await ping();
      // A host that was only busy sends its receipt now. If none comes, the socket is dead.
      if (status === 204 && !lost) await pause(RECEIPT_MS);
      const ready = status === 204 && !document.hidden && !picking && (await handOverPicked());
      if (cover !== mine) return;
      if (ready) return location.reload();
      farewell = FAREWELLS[status] ?? farewell;
      explainCover(Date.now() - since > LONG_MS);
      await pause(700);
    }
  }

  // The host keeps the file for the reloaded page. False if it is worth trying again.
  async function handOverPicked() {
    if (!picked) return true;
    const { file, address, number } = picked;
    const query = new URLSearchParams({ address, name: file.name });
    const reply = await fetch(`/picked?${query}`, { method: "PUT", body: file }).catch(() => null);
    if (!reply && (await ping()) !== 204) return false;
    // A file that cannot be sent to a host that answers is reported as a lost tap.
    if (!reply?.ok) lastTap = Infinity;
    else if (lastTap === number) lastTap = 0;
    picked = null;
    lost = true;
    return true;
  }

  let askedAt = null;
  addEventListener("picker-opened", () => {
    [picking, picked, askedAt] = [true, null, location.pathname];
  });
  addEventListener("picker-closed", ({ detail: file }) => {
    picking = false;
    if (file) picked = { file, address: askedAt, number: Infinity };
  });
  // Older browsers send no "cancel", but a touch on the page means that the picker has gone.
  addEventListener("pointerdown", () => (picking = false), true);

  function giveUpSocket() {
    lost = true;
    coverUntilInTouch();
  }

  function takeReceipt(event) {
    if (typeof event.data !== "string") return;
    event.stopImmediatePropagation();
    handled = Number(event.data);
    if (picked && handled >= picked.number) picked = null;
    if (inTouch()) {
      cover?.remove();
      cover = null;
    }
  }

  // By this name the host ends the tab's dead socket, and resumes its page. It is stored only
  // between two loads, so that a duplicated tab gets a name of its own.
  const tab = sessionStorage.getItem(TAB) ?? Math.random().toString(36).slice(2);
  sessionStorage.removeItem(TAB);
  addEventListener("pagehide", () => sessionStorage.setItem(TAB, tab));

  window.WebSocket = class extends window.WebSocket {
    constructor(address, ...rest) {
      const named = new URL(address, location.href);
      named.searchParams.set("tab", tab);
      super(named, ...rest);
      this.addEventListener("close", ({ code }) => {
        if (code in FAREWELLS) {
          farewell = FAREWELLS[code];
          explainCover();
        }
        giveUpSocket();
      });
      this.addEventListener("message", takeReceipt);
    }

    send(message) {
      const number = ++sent;
      const start = String.fromCharCode(...message.subarray(0, 48));
      if (picked && PICKED.test(start)) picked.number = number;
      if (TAP.test(start)) {
        lastTap = number;
        setTimeout(() => handled < number && coverUntilInTouch(), RECEIPT_MS);
      }
      if (!lost) super.send(message);
    }
  };

  // A socket can die without closing, as when the phone walks out of Wi-Fi range. One missed
  // beat may only mean that the page was asleep or busy.
  (async () => {
    for (let missed = 0; missed < 2; ) {
      await pause(BEAT_MS);
      missed = document.hidden || (await ping()) === 204 ? 0 : missed + 1;
    }
    giveUpSocket();
  })();
  addEventListener("offline", async () => (await ping()) === 204 || giveUpSocket());

  // WebKit brings a page back from its history cache unable to paint.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  addEventListener("pagehide", () => handled < lastTap && sessionStorage.setItem(TAP_LOST, "1"));
  addEventListener("flutter-first-frame", () => {
    if (!sessionStorage.getItem(TAP_LOST)) return;
    const notice = alertBox("tap-lost");
    say(notice, "p", "tapLost");
    say(notice, "button", "dismiss").onclick = () => {
      sessionStorage.removeItem(TAP_LOST);
      notice.remove();
    };
  }, { once: true });

  function showWords() {
    document.getElementById("loading")?.setAttribute("aria-label", pageWords.loading);
    for (const element of document.querySelectorAll("[data-words]")) {
      element.textContent = pageWords[element.dataset.words];
    }
  }

  // Flutter writes the session's language into <html lang>, and "en-US" until it has one. Fetch
  // the words at once, since they are needed when the host is gone.
  let language = (document.documentElement.lang = pageWords.language);
  new MutationObserver(() => {
    const shown = document.documentElement.lang;
    if (shown.includes("-")) {
      document.documentElement.lang = language;
    } else if (shown !== language) {
      language = shown;
      document.cookie = `companion-language=${shown}; Path=/; Max-Age=34560000; SameSite=Lax`;
      const script = { src: `/words.js?${shown}`, onload: showWords };
      document.head.append(Object.assign(document.createElement("script"), script));
    }
  }).observe(document.documentElement, { attributeFilter: ["lang"] });
  addEventListener("DOMContentLoaded", showWords);
})();
