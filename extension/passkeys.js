// Passes the WebAuthn requests of pages to Fob, with what the browser knows about each page.
import { describeFrames } from "./frames.js";
import { ask } from "./host.js";

/** @typedef {Record<string, any>} Loose */

const { runtime, scripting, windows } = /** @type {Loose} */ (globalThis).chrome;

/** @type {(message: Loose, sender: Loose) => Promise<Loose>} Adds the facts that a bridge cannot know. */
async function complete(message, { origin, tab, frameId, documentLifecycle = "active" }) {
  const { request, choice, isActivated, isVisible, ancestors, allowedFeatures } = message;
  const frames = ancestors ? undefined : await describeFrames(tab.id, frameId);
  const { state } = await windows.get(tab.windowId);
  const isInFront = isVisible && tab.active && state !== "minimized" && documentLifecycle === "active";
  return { verb: "frame", origin, request, choice, isActivated, isInFront, ancestors, allowedFeatures, frames };
}

/** @type {(reply: string, sender: Loose) => Promise<string>} Adds the scripts that the bridge needs for a reply. */
async function prepareFor(reply, { tab, frameId, documentId }) {
  const { isAutofill, waitSeconds, error } = JSON.parse(reply);
  // A Fob that is older than this extension does not understand the message.
  if (typeof error === "string") return "{}";
  if (isAutofill || waitSeconds) {
    const target = { tabId: tab.id, ...(documentId ? { documentIds: [documentId] } : { frameIds: [frameId] }) };
    await scripting.executeScript({ target, files: ["waiting.js", "autofill.js"], injectImmediately: true });
  }
  return reply;
}

runtime.onConnect.addListener((/** @type {Loose} */ port) => {
  let isOpen = true;
  let cancel = () => {};
  port.onDisconnect.addListener(() => {
    isOpen = false;
    cancel();
  });

  /** @param {Loose} message */
  async function answer(message) {
    const completed = await complete(message, port.sender);
    const reply = isOpen && (await new Promise((resolve) => (cancel = ask(completed, resolve))));
    return prepareFor(reply || "{}", port.sender);
  }

  port.onMessage.addListener(async (/** @type {Loose} */ message) => {
    // Whatever goes wrong here, the page can still use the browser's own WebAuthn.
    const reply = await answer(message).catch(() => "{}");
    if (isOpen) port.postMessage(reply);
  });
});
