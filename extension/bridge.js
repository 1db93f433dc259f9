// Passes a page's WebAuthn requests to the background script, which learns their origin from the browser.
(function () {
  "use strict";

  /** @type {Record<string, any>} */
  const globals = globalThis;
  /** The open port of each request, by its number. Closing it cancels the request. @type {Map<string, any>} */
  const ports = new Map();
  const pendingRequestLimit = 20;
  const requestLengthLimit = 1 << 18;
  let isLeaving = false;

  function isSameOriginWithAncestors() {
    try {
      for (let frame = /** @type {Window} */ (window); frame !== window.top; frame = frame.parent) {
        if (frame.parent.origin !== window.origin) return false;
      }
      return true;
    } catch (_) {
      // Reading the origin of a cross-origin frame throws.
      return false;
    }
  }

  /** @type {(event: any) => string} */
  const numberOf = ({ detail }) =>
    typeof detail === "string" && /^\d{1,15} /.test(detail) ? detail.split(" ", 1)[0] : "";

  /** @type {(number: string, reply: string) => void} */
  function finish(number, reply) {
    if (!ports.has(number)) return;
    ports.get(number).disconnect();
    ports.delete(number);
    window.dispatchEvent(new CustomEvent("fob-reply", { detail: `${number} ${reply}` }));
  }

  /** @type {(event: any) => void} A request that is not forwarded goes to the browser's own WebAuthn. */
  function forward(event) {
    const number = numberOf(event);
    if (!number || ports.has(number) || isLeaving) return;
    const isOverLimit = ports.size > pendingRequestLimit || event.detail.length > requestLengthLimit;
    if (isOverLimit || !isSameOriginWithAncestors()) return;
    const port = globals.chrome.runtime.connect();
    event.preventDefault();
    ports.set(number, port);
    port.onMessage.addListener((/** @type {string} */ reply) => finish(number, reply));
    port.onDisconnect.addListener(() => finish(number, "{}"));
    const isActivated = globals.navigator.userActivation.isActive;
    port.postMessage({ request: event.detail.slice(number.length + 1), isActivated });
  }

  /** @type {(event: Event) => void} */
  function trackPageVisibility(event) {
    if (event.isTrusted) isLeaving = event.type === "pagehide";
    if (!isLeaving) return;
    for (const number of [...ports.keys()]) finish(number, '{"error": {"name": "AbortError", "message": ""}}');
  }

  window.addEventListener("fob-request", forward, true);
  window.addEventListener("fob-cancel", (event) => finish(numberOf(event), "{}"), true);
  for (const type of ["pagehide", "pageshow"]) window.addEventListener(type, trackPageVisibility, true);
})();
