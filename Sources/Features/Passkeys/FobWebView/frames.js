// Gathers what decides a frame's Permissions Policy, which WebKit does not implement for WebAuthn.
// Only a frame's parent can read its `allow` attribute. So the frame's bridge posts a random word to the parent's,
// which answers through native code. The page's scripts never see the word, and cannot answer.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */

  const prefix = "fob-frame ";
  const answerMilliseconds = 5000;

  /** @type {(root: Document | ShadowRoot) => any[]} */
  const iframesIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((element) => {
      if (element.shadowRoot) return iframesIn(element.shadowRoot);
      return ["iframe", "frame"].includes(element.localName) ? [element] : [];
    });

  /** @param {any} element */
  function describeContainer(element) {
    const box = element.getBoundingClientRect();
    return {
      allow: element.getAttribute("allow") || "",
      source: /^https?:/.test(element.src) && !element.srcdoc ? new URL(element.src).origin : self.origin,
      x: box.x + element.clientLeft,
      y: box.y + element.clientTop,
    };
  }

  /** @param {(message: Loose) => Promise<string>} post */
  function fobFrames(post) {
    // A page can change its address later. Native code finds the header by this one.
    const address = location.href;

    /** @type {(child?: Loose) => Promise<Loose[]>} This frame and those around it, or none if one does not answer. */
    async function describe(child) {
      const own = { origin: self.origin, address, child };
      if (self === top) return [own];
      const word = crypto.getRandomValues(new Uint32Array(4)).join();
      const answer = post({ verb: "listen", word });
      parent.postMessage(prefix + word, "*");
      const timer = setTimeout(() => post({ verb: "tell", word, frames: [] }), answerMilliseconds);
      const outer = JSON.parse(await answer);
      clearTimeout(timer);
      return outer.length > 0 ? [own, ...outer] : [];
    }

    /** @param {any} event */
    async function onMessage(event) {
      if (!event.isTrusted || typeof event.data !== "string" || !event.data.startsWith(prefix)) return;
      event.stopImmediatePropagation();
      const element = iframesIn(document).find((frame) => frame.contentWindow === event.source);
      const frames = element ? await describe(describeContainer(element)) : [];
      post({ verb: "tell", word: event.data.slice(prefix.length), frames });
    }

    return { describe, onMessage };
  }

  Object.defineProperty(self, "fobFrames", { value: fobFrames, configurable: true });
})();
