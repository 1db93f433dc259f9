// Passes a page's WebAuthn requests to the background script, which learns their origin from the browser.
// Every page loads this, so whatever only some pages need is in scripts that the background script adds later.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */

  /** @type {Loose} */
  const globals = globalThis;
  /** The function that stops each request, by the request's number. @type {Map<string, () => void>} */
  const pending = new Map();
  const pendingRequestLimit = 20;
  const requestLengthLimit = 1 << 18;
  const isFirefox = "wrappedJSObject" in window;
  let isLeaving = false;

  if (isFirefox) {
    // Only the background script sees headers, and it forgets them when it goes idle. So the page keeps its own for
    // frames.js, and fetches it late enough not to slow its load.
    const message = { verb: "header", url: location.href };
    /** @type {Promise<string | null>} */
    let header;
    globals.fobPolicyHeader = () => (header = header || globals.chrome.runtime.sendMessage(message).catch(() => null));
    setTimeout(globals.fobPolicyHeader, 3000);
  }

  /** @returns {Loose} What Chromium knows of this frame. In Firefox, frames.js has to work it out. */
  function describeFrame() {
    if (isFirefox) return {};
    const policy = globals.document.permissionsPolicy || globals.document.featurePolicy;
    const features = ["publickey-credentials-create", "publickey-credentials-get"];
    const allowedFeatures = policy && features.filter((feature) => policy.allowsFeature(feature));
    return { ancestors: Array.from(location.ancestorOrigins), allowedFeatures };
  }

  /** @type {(message: Loose, onReply: (reply: string) => void) => () => void} Returns a function that cancels it. */
  function send(message, onReply) {
    const port = globals.chrome.runtime.connect();
    port.onMessage.addListener((/** @type {string} */ reply) => {
      port.disconnect();
      onReply(reply);
    });
    port.onDisconnect.addListener(() => onReply("{}"));
    port.postMessage({ ...message, ...describeFrame(), isVisible: !document.hidden });
    return () => port.disconnect();
  }

  /** @type {(number: string, reply: string) => void} */
  function finish(number, reply) {
    const stop = pending.get(number);
    if (!stop) return;
    pending.delete(number);
    stop();
    window.dispatchEvent(new CustomEvent("fob-reply", { detail: `${number} ${reply}` }));
  }

  /** @type {(number: string, message: Loose) => void} */
  function start(number, message) {
    const finishWith = (/** @type {string} */ reply) => finish(number, reply);
    const cancel = send(message, (reply) => {
      // A request that waits does so in the page, so that the background script and Fob are free to exit.
      const { isAutofill, waitSeconds, error } = JSON.parse(reply);
      if (isAutofill) {
        pending.set(number, globals.fobOfferPasskeys(message.request, send, finishWith));
      } else if (waitSeconds) {
        const giveUp = () => finishWith(JSON.stringify({ error }));
        pending.set(number, globals.fobWaitUntilShown(message, waitSeconds, () => start(number, message), giveUp));
      } else {
        finishWith(reply);
      }
    });
    pending.set(number, cancel);
  }

  /** @type {(event: any) => string} */
  const numberOf = ({ detail }) =>
    typeof detail === "string" && /^\d{1,15} /.test(detail) ? detail.split(" ", 1)[0] : "";

  /** @type {(event: any) => void} A request that is not forwarded goes to the browser's own WebAuthn. */
  function forward(event) {
    const number = numberOf(event);
    if (!number || pending.has(number) || isLeaving) return;
    if (pending.size > pendingRequestLimit || event.detail.length > requestLengthLimit) return;
    // Advertisements probe for WebAuthn, which need not start Fob. Chromium refuses their requests itself.
    const { allowedFeatures } = describeFrame();
    if (allowedFeatures && allowedFeatures.length === 0) return;
    const isActivated = globals.navigator.userActivation.isActive;
    start(number, { request: event.detail.slice(number.length + 1), isActivated });
    event.preventDefault();
  }

  /** @type {(event: Event) => void} */
  function trackPageVisibility(event) {
    if (event.isTrusted) isLeaving = event.type === "pagehide";
    if (!isLeaving) return;
    for (const number of [...pending.keys()]) finish(number, '{"error": {"name": "AbortError", "message": ""}}');
  }

  window.addEventListener("fob-request", forward, true);
  window.addEventListener("fob-cancel", (event) => finish(numberOf(event), "{}"), true);
  for (const type of ["pagehide", "pageshow"]) window.addEventListener(type, trackPageVisibility, true);
})();
