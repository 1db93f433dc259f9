// Fills a code into the tab in which the user asked for one.
import { ask } from "./host.js";

/** @typedef {Record<string, any>} Loose */

const { action, commands, scripting, tabs } = /** @type {Loose} */ (globalThis).chrome;
let gestureCount = 0;

/** @type {(tabId: number, func: Function, args: unknown[]) => Promise<any>} */
const runInTab = async (tabId, func, args) =>
  (await scripting.executeScript({ target: { tabId }, func, args }))[0].result;

/**
 * Retries, because Chromium may run the script before the tab's process knows that the user's gesture permits it.
 * @param {number} tabId
 */
async function injectFiller(tabId) {
  for (let pause = 20; ; pause *= 2) {
    try {
      return await scripting.executeScript({ target: { tabId }, files: ["fill.js"] });
    } catch (error) {
      if (pause > 1000) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

/** @type {(origin: string, code: string) => boolean} Runs in the tab's isolated world. */
const callFill = (origin, code) => window.origin === origin && /** @type {Loose} */ (globalThis).fobFill(code);

/** @type {(tabId: number, message: Loose) => Promise<string | undefined>} Leaving the page cancels the request. */
const askUntilPageIsLeft = (tabId, message) =>
  new Promise((resolve) => {
    const events = [tabs.onUpdated, tabs.onRemoved];
    /** @type {(id: number, change: Loose) => void} */
    const cancelIfLeft = (id, { status, windowId }) => {
      // Only onRemoved gives a windowId.
      if (id === tabId && (status === "loading" || windowId)) cancel();
    };
    const cancel = ask(message, (reply) => {
      for (const event of events) event.removeListener(cancelIfLeft);
      resolve(reply);
    });
    for (const event of events) event.addListener(cancelIfLeft);
  });

/** @type {(tab: Loose, isChoosing: boolean) => Promise<string>} Returns an error message, or "". */
async function fill(tab, isChoosing) {
  const { origin } = new URL(tab.url);
  const gesture = ++gestureCount;
  await injectFiller(tab.id);
  if (gesture !== gestureCount) return ""; // The user has asked again, and expects only one code.
  // The field is found first, so that an HOTP code is not used up on a page that has none.
  if (!(await runInTab(tab.id, callFill, [origin, ""]))) return "Click in the field for the code first.";
  const reply = await askUntilPageIsLeft(tab.id, { verb: "code", origin, isChoosing });
  if (!reply) return "Fob does not answer. Run: fob extension install";
  const { code, error } = JSON.parse(reply);
  if (!code) return error;
  const wasFilled = await runInTab(tab.id, callFill, [origin, code]);
  return wasFilled ? "" : "The code does not fit the field. Try another account.";
}

/** @type {(tab: Loose, isChoosing: boolean) => Promise<void>} Only a click or a shortcut calls this. */
async function fillAndReport(tab, isChoosing) {
  const errorMessage = await fill(tab, isChoosing).catch(() => "Fob cannot fill this page.");
  await action.setBadgeText({ tabId: tab.id, text: errorMessage ? "!" : "" });
  await action.setTitle({ tabId: tab.id, title: errorMessage || "Fill the code" });
}

action.onClicked.addListener((/** @type {Loose} */ tab) => fillAndReport(tab, false));
commands.onCommand.addListener((/** @type {string} */ _, /** @type {Loose} */ tab) => fillAndReport(tab, true));
