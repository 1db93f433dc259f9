// Runs in a world that the page cannot reach. It forwards the page's requests, and adds the facts that a page could
// lie about, such as its origin.
(function () {
  "use strict";

  /** @type {Record<string, any>} */
  const globals = self;

  /** @type {(message: object) => Promise<string>} */
  const post = (message) => globals.webkit.messageHandlers.fob.postMessage(JSON.stringify(message));

  function makeListeners() {
    // The frames of a tab share one handler. A random ID stops them from canceling each other's requests.
    const frameID = crypto.getRandomValues(new Uint32Array(4)).join();
    /** @type {Set<string>} */
    const pending = new Set();
    let isLeaving = false;

    /** @type {(event: any) => [string, string]} The request's number, and the rest. */
    function split({ detail }) {
      const space = typeof detail === "string" ? detail.slice(0, 20).indexOf(" ") : -1;
      return space < 0 ? ["", ""] : [detail.slice(0, space), detail.slice(space + 1)];
    }

    /** @type {Record<string, (event: Event) => void>} */
    const listeners = {
      "fob-request"(event) {
        const [number, request] = split(event);
        if (!number || isLeaving) return;
        event.preventDefault();
        pending.add(number);
        const facts = {
          origin: self.origin,
          ancestors: Array.from(location.ancestorOrigins),
          isSecure: self.isSecureContext,
          isActivated: globals.navigator.userActivation.isActive,
        };
        post({ ...facts, id: `${frameID} ${number}`, request: request.slice(0, 2 << 20) })
          .catch(() => "{}")
          .then((reply) => {
            pending.delete(number);
            dispatchEvent(new CustomEvent("fob-reply", { detail: `${number} ${reply}` }));
          });
      },
      "fob-cancel": (event) => post({ cancel: `${frameID} ${split(event)[0]}` }),
      pagehide(event) {
        if (!event.isTrusted) return;
        isLeaving = true;
        for (const number of pending) post({ cancel: `${frameID} ${number}` });
      },
      pageshow(event) {
        if (event.isTrusted) isLeaving = false;
      },
    };
    return listeners;
  }

  // document.open() removes every listener, and runs this again.
  if (!Object.getOwnPropertyDescriptor(self, "fobListeners")) {
    Object.defineProperty(self, "fobListeners", { value: makeListeners() });
  }
  for (const [type, listener] of Object.entries(globals.fobListeners)) addEventListener(type, listener, true);
})();
