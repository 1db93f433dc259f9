// Passes the WebAuthn requests of pages to Fob, with what the browser knows about each page.
import { ask } from "./host.js";

/** @typedef {Record<string, any>} Loose */

const { runtime } = /** @type {Loose} */ (globalThis).chrome;

runtime.onConnect.addListener((/** @type {Loose} */ port) => {
  const { origin, tab, documentLifecycle = "active" } = port.sender;
  port.onMessage.addListener((/** @type {Loose} */ { request, isActivated }) => {
    if (!tab || documentLifecycle !== "active") return port.disconnect();
    let isOpen = true;
    const message = { verb: "page", origin, request, isActivated, isInFront: tab.active };
    const cancel = ask(message, (reply) => isOpen && port.postMessage(reply || "{}"));
    port.onDisconnect.addListener(() => {
      isOpen = false;
      cancel();
    });
  });
});
