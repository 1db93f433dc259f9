// Runs in a world that the page cannot reach. It forwards the page's requests, and adds the facts that a page could
// lie about, such as its origin. The functions that it calls on `globals` are in waiting.js and frames.js.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */

  /** @type {Loose} */
  const globals = self;

  /** @type {(message: object) => Promise<string>} */
  const post = (message) => globals.webkit.messageHandlers.fob.postMessage(JSON.stringify(message)).catch(() => "{}");

  function makeListeners() {
    // The frames of a tab share one handler. A random ID stops them from canceling each other's requests.
    const frameID = crypto.getRandomValues(new Uint32Array(4)).join();
    const frames = globals.fobFrames(post);
    /** The function that stops each request, by the request's number. @type {Map<string, () => void>} */
    const pending = new Map();
    let isLeaving = false;

    /** @type {(number: string, reply: string) => void} */
    function finish(number, reply) {
      const stop = pending.get(number);
      if (!stop) return;
      pending.delete(number);
      stop();
      dispatchEvent(new CustomEvent("fob-reply", { detail: `${number} ${reply}` }));
    }

    /** @type {(number: string, message: Loose, isWanted: () => boolean) => Promise<string>} */
    async function send(number, message, isWanted) {
      const facts = {
        origin: self.origin,
        top: Array.from(location.ancestorOrigins).pop() || self.origin,
        frames: await frames.describe(),
        isSecure: self.isSecureContext,
        isInFront: !document.hidden,
      };
      return isWanted() ? post({ ...message, ...facts, id: `${frameID} ${number}` }) : "{}";
    }

    /** @type {(number: string, request: string) => () => void} The view draws the offer, outside the page. */
    function offerPasskeys(number, request) {
      const id = `${frameID} ${number}`;
      let showCount = 0;
      let lastPlace = "";
      /** @param {HTMLElement} field */
      const placeOf = (field) => field.getBoundingClientRect().toJSON();
      const offer = {
        /** @param {HTMLElement} field The reply comes when the offer closes, or after the sign-in that it led to. */
        async show(field) {
          const count = ++showCount;
          const reply = await send(number, { verb: "show", request, field: placeOf(field) }, () => count === showCount);
          const { credential, isDismissed } = JSON.parse(reply);
          if (credential) finish(number, reply);
          else if (count === showCount) isDismissed ? watch.dismiss() : watch.noteClosed();
        },
        /** @param {HTMLElement} field */
        follow(field) {
          const place = JSON.stringify(placeOf(field));
          if (place !== lastPlace) post({ verb: "move", id, field: placeOf(field) });
          lastPlace = place;
        },
        hide() {
          showCount++;
          post({ verb: "hide", id });
        },
        focus: () => post({ verb: "focus", id }),
        isElement: () => false,
        keys: ["ArrowRight", "ArrowDown"],
      };
      const watch = globals.fobWatchFields(offer, () => finish(number, aborted));
      return () => {
        watch.stop();
        post({ verb: "cancel", id });
      };
    }

    /** @type {(number: string, message: Loose) => Promise<void>} */
    async function start(number, message) {
      const cancel = () => post({ verb: "cancel", id: `${frameID} ${number}` });
      const isWanted = () => pending.get(number) === cancel;
      pending.set(number, cancel);
      const reply = await send(number, message, isWanted);
      if (!isWanted()) return;
      const { isAutofill, waitSeconds, error } = JSON.parse(reply);
      if (isAutofill) {
        pending.set(number, offerPasskeys(number, message.request));
      } else if (waitSeconds) {
        const giveUp = () => finish(number, JSON.stringify({ error }));
        pending.set(number, globals.fobWaitUntilShown(message, waitSeconds, () => start(number, message), giveUp));
      } else {
        finish(number, reply);
      }
    }

    /** @type {(event: any) => [string, string]} The request's number, and the rest. */
    function split({ detail }) {
      const space = typeof detail === "string" ? detail.slice(0, 20).indexOf(" ") : -1;
      return space < 0 ? ["", ""] : [detail.slice(0, space), detail.slice(space + 1)];
    }

    /** @type {Record<string, (event: Event) => void>} */
    const listeners = {
      "fob-request"(event) {
        const [number, request] = split(event);
        if (!number || pending.has(number) || isLeaving) return;
        event.preventDefault();
        const isActivated = globals.navigator.userActivation.isActive;
        start(number, { verb: "request", request: request.slice(0, 2 << 20), isActivated });
      },
      "fob-cancel": (event) => finish(split(event)[0], "{}"),
      message: frames.onMessage,
      pagehide(event) {
        if (!event.isTrusted) return;
        isLeaving = true;
        for (const number of [...pending.keys()]) finish(number, aborted);
      },
      pageshow(event) {
        if (event.isTrusted) isLeaving = false;
      },
    };
    return listeners;
  }

  const aborted = '{"error": {"name": "AbortError", "message": ""}}';

  // document.open() removes every listener, and runs this again.
  if (!Object.getOwnPropertyDescriptor(self, "fobListeners")) {
    Object.defineProperty(self, "fobListeners", { value: makeListeners() });
  }
  for (const [type, listener] of Object.entries(globals.fobListeners)) addEventListener(type, listener, true);
})();
