// Connects the frame that offers passkeys with Fob, and with the content script that showed the frame.
import { ask } from "./host.js";

/** @typedef {Record<string, any>} Loose */

const { runtime, tabs } = /** @type {Loose} */ (globalThis).chrome;

/** @type {(message: Loose, tabId: number) => Promise<Loose>} Only the frame gets the names. */
async function relay(message, tabId) {
  // Only the content script that has the frame's token answers, so a frame that a page made itself stays empty.
  const pending = await tabs.sendMessage(tabId, message);
  if (!pending || message.verb !== "list") return {};
  const { origin, request } = pending;
  const reply = await new Promise((resolve) => ask({ verb: "offer", origin, request }, resolve));
  return JSON.parse(reply || "{}");
}

/** @type {(message: Loose, sender: Loose, respond: (answer: Loose) => void) => boolean} */
function onMessage(message, { url, tab }, respond) {
  const isFromOffer = tab && `${url}`.startsWith(runtime.getURL("offer.html"));
  if (!isFromOffer) return false;
  relay(message, tab.id).then(respond, () => respond({}));
  return true;
}

runtime.onMessage.addListener(onMessage);
