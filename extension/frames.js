// Gathers what decides a frame's Permissions Policy in Firefox, which does not tell an extension the result.

/** @typedef {Record<string, any>} Loose */

const { runtime, scripting, webRequest } = /** @type {Loose} */ (globalThis).chrome;
/** The Permissions-Policy header of each document that is loading, until its bridge fetches it. */
const headers = new Map();
const frameDepthLimit = 20;
/** The tab ID of a service worker's requests. Firefox reports no response for a page that a worker supplies. */
const noTab = -1;

/** @type {(tabId: number, frameId: number, url: string) => string} */
const keyOf = (tabId, frameId, url) => `${tabId === noTab ? "" : `${tabId} ${frameId}`} ${url.split("#")[0]}`;

/** @param {Loose} response */
function noteHeader({ tabId, frameId, url, responseHeaders }) {
  const key = keyOf(tabId, frameId, url);
  const values = responseHeaders
    .filter((/** @type {Loose} */ { name }) => name.toLowerCase() === "permissions-policy")
    .map((/** @type {Loose} */ { value }) => value);
  const entry = { header: values.join(",") };
  headers.set(key, entry);
  setTimeout(() => headers.get(key) === entry && headers.delete(key), 60000);
}

/** @type {(message: Loose, sender: Loose, respond: (header: string | null) => void) => boolean} */
function handOverHeader({ verb, url }, { tab, frameId }, respond) {
  if (verb !== "header" || !tab) return false;
  const own = keyOf(tab.id, frameId, url);
  const answer = () => respond((headers.get(own) || headers.get(keyOf(noTab, 0, url)) || { header: null }).header);
  // When this script has just been woken, the response's event may come second.
  setTimeout(answer, headers.has(own) ? 0 : 500);
  return true;
}

/** @type {(childId: number) => Promise<Loose>} Runs in a frame's isolated world, and describes it and one child. */
async function describe(childId) {
  const globals = /** @type {Loose} */ (globalThis);
  const { chrome } = globals;
  /** @type {(root: any) => Loose[]} */
  const iframesIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((/** @type {any} */ element) => {
      if (element.openOrClosedShadowRoot) return iframesIn(element.openOrClosedShadowRoot);
      return ["iframe", "frame"].includes(element.localName) ? [element] : [];
    });
  /**
   * The page may be Firefox's first, or from a service worker's cache. Without cookies no session changes, but a
   * sign-in page may then give an error or a redirect. That will do, since most sites have one policy for all pages.
   */
  async function askSiteForHeader() {
    const [{ name: url }] = performance.getEntriesByType("navigation");
    const response = await fetch(url, { credentials: "omit", mode: "same-origin", cache: "no-store" });
    return response.headers.get("Permissions-Policy") || "";
  }
  let header = await globals.fobPolicyHeader();
  if (header === null) {
    header = await askSiteForHeader().catch(() => null);
    globals.fobPolicyHeader = () => header;
  }
  const child = childId < 0 ? null : iframesIn(document).find((frame) => chrome.runtime.getFrameId(frame) === childId);
  return {
    parentId: window === window.top ? -1 : chrome.runtime.getFrameId(window.parent),
    origin: window.origin,
    header,
    child: child && { allow: child.allow || "", source: child.src ? new URL(child.src).origin : window.origin },
  };
}

/**
 * Describes a frame and those around it, the top one last. The list is empty if one of them cannot be reached.
 * @type {(tabId: number, frameId: number) => Promise<Loose[]>}
 */
export async function describeFrames(tabId, frameId) {
  const frames = [];
  for (let childId = -1; frames.length < frameDepthLimit; ) {
    const target = { tabId, frameIds: [frameId] };
    const [{ result } = { result: null }] = await scripting
      .executeScript({ target, func: describe, args: [childId], injectImmediately: true })
      .catch(() => []);
    if (!result) break;
    frames.push(result);
    if (frameId === 0) return frames;
    [childId, frameId] = [frameId, result.parentId];
  }
  return [];
}

// Only Firefox's package has this permission.
if (webRequest) {
  const urls = ["https://*/*", "http://*.localhost/*"];
  for (const filter of [{ types: ["main_frame", "sub_frame"] }, { types: ["xmlhttprequest"], tabId: noTab }]) {
    // Firefox ignores a function that already listens.
    const listener = (/** @type {Loose} */ response) => noteHeader(response);
    webRequest.onResponseStarted.addListener(listener, { urls, ...filter }, ["responseHeaders"]);
  }
  runtime.onMessage.addListener(handOverHeader);
}
