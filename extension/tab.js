// What filling a code and adding an account share: scripts in a tab's frames, asking Fob, and the button's badge.
import { ask } from "./host.js";

/** @typedef {Record<string, any>} Loose */
/** @typedef {{ tabId: number, frameId: number, origin: string }} Frame */
/** @typedef {{ badge: string, title: string }} Outcome */

const { action, runtime, scripting, tabs } = /** @type {Loose} */ (globalThis).chrome;
const frameWaitMilliseconds = 1500;

/** @type {Outcome} */
export const done = { badge: "", title: "Fill the code" };

/** @type {(title: string) => Outcome} */
export const failed = (title) => ({ badge: "!", title });

/** @type {(milliseconds: number) => Promise<void>} */
const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @type {(tab: Loose) => Frame} */
export const topFrameOf = (tab) => ({ tabId: tab.id, frameId: 0, origin: new URL(tab.url).origin });

/** @type {(frame: Frame, script: Loose) => Promise<any>} */
const execute = async ({ tabId, frameId }, script) =>
  (await scripting.executeScript({ target: { tabId, frameIds: [frameId] }, injectImmediately: true, ...script }))[0]
    .result;

/**
 * Retries, because Chromium may run the script before the tab's process knows that the user's gesture permits it.
 * @type {(frame: Frame, files: string[]) => Promise<void>}
 */
export async function inject(frame, files) {
  for (let pause = 20; ; pause *= 2) {
    try {
      return await execute(frame, { files });
    } catch (error) {
      if (pause > 1000) throw error;
      await sleep(pause);
    }
  }
}

/** @type {(origin: string, name: string, argument: string) => unknown} Runs in the frame's isolated world. */
const callAtOrigin = (origin, name, argument) =>
  window.origin === origin && /** @type {Loose} */ (globalThis)[name]?.(argument);

/**
 * Calls a function of an injected script, unless the frame has gone to another origin meanwhile.
 * @type {(frame: Frame, name: string, argument?: string) => Promise<any>}
 */
export const call = (frame, name, argument = "") =>
  execute(frame, { func: callAtOrigin, args: [frame.origin, name, argument] }).catch(() => false);

/**
 * The frames of other origins that may be of the page's own site. Fob has the Public Suffix List, and the last word.
 * @type {(top: Frame) => Promise<Frame[]>}
 */
export async function relatedFrames({ tabId, origin }) {
  /** @type {(origin: string) => string} */
  const siteOf = (origin) => origin.replace(/:\d+$/, "").replace(/\/\/.*\.(?=[^.]+\.[^.]+$)/, "//");
  const script = { target: { tabId, allFrames: true }, injectImmediately: true, func: () => window.origin };
  // One frame that never loads would hold up the answer.
  /** @type {Loose[] | void} */
  const frames = await Promise.race([scripting.executeScript(script).catch(() => {}), sleep(frameWaitMilliseconds)]);
  return (frames ?? [])
    .filter(({ result }) => typeof result === "string" && result !== origin && siteOf(result) === siteOf(origin))
    .map(({ frameId, result }) => ({ tabId, frameId, origin: result }));
}

/** @type {(tabId: number, message: Loose) => Promise<Loose>} Leaving the page cancels the request. */
export const askUntilPageIsLeft = (tabId, message) =>
  new Promise((resolve) => {
    const events = [tabs.onUpdated, tabs.onRemoved];
    /** @type {(id: number, change: Loose) => void} */
    const cancelIfLeft = (id, { status, windowId }) => {
      // Only onRemoved gives a windowId.
      if (id === tabId && (status === "loading" || windowId)) cancel();
    };
    const cancel = ask(message, (reply) => {
      for (const event of events) event.removeListener(cancelIfLeft);
      if (!reply) runtime.openOptionsPage(); // That page says how to connect Fob.
      resolve(reply ? JSON.parse(reply) : { error: "Fob does not answer. Run: fob extension install" });
    });
    for (const event of events) event.addListener(cancelIfLeft);
  });

/** @type {(tab: Loose, work: Promise<Outcome>) => Promise<void>} */
export async function report({ id: tabId }, work) {
  const { badge, title } = await work.catch(() => failed("Fob cannot work on this page."));
  await action.setBadgeText({ tabId, text: badge });
  await action.setTitle({ tabId, title });
}
