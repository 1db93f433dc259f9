// Passes requests to Fob's native-messaging host, which runs only while there are requests.

/** @typedef {Record<string, any>} Loose */

const { runtime } = /** @type {Loose} */ (globalThis).chrome;
export const hostName = "app.fob.fob";
const idleMilliseconds = 15000;
/** @type {Map<string, (reply?: string) => void>} The callback of each request that has no reply yet, by ID. */
const pending = new Map();
/** @type {Loose | undefined} */
let host;
let requestCount = 0;
let idleTimer = 0;

function connect() {
  const port = runtime.connectNative(hostName);
  port.onMessage.addListener(async (/** @type {Loose} */ { id, reply, fetch: url }) => {
    if (!url) return settle(id, reply);
    const response = await /** @type {Loose} */ (globalThis).fetchRelatedOrigins(url);
    if (host === port) port.postMessage({ verb: "fetched", id, response });
  });
  port.onDisconnect.addListener(() => {
    void runtime.lastError; // Reading the error keeps it out of the console. Fob may simply not be installed.
    host = undefined;
    for (const id of [...pending.keys()]) settle(id);
  });
  return port;
}

/** @param {string} id @param {string} [reply] */
function settle(id, reply) {
  const onReply = pending.get(id);
  pending.delete(id);
  if (onReply) onReply(reply);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    if (!host || pending.size > 0) return;
    host.disconnect();
    host = undefined;
  }, idleMilliseconds);
}

/**
 * Sends a request, and returns a function that cancels it. If Fob does not answer, the reply is undefined.
 * @type {(message: Loose, onReply: (reply?: string) => void) => () => void}
 */
export function ask(message, onReply) {
  const id = `${++requestCount}`;
  pending.set(id, onReply);
  const port = host || connect();
  host = port;
  port.postMessage({ ...message, id });
  return () => pending.has(id) && port.postMessage({ verb: "cancel", id });
}
