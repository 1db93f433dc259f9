// Carries requests to Fob on this computer. It keeps nothing, and starts Fob only when something is asked.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */

  const { action, commands, runtime, scripting, tabs } = /** @type {Loose} */ (globalThis).chrome;
  /** @type {Map<string, (reply?: string) => void>} */
  const waiting = new Map();
  /** @type {Loose | undefined} */
  let host;
  let count = 0;
  let idling = 0;
  let gestures = 0;

  function connect() {
    const port = runtime.connectNative("app.fob.fob");
    port.onMessage.addListener((/** @type {Loose} */ { id, reply }) => settle(id, reply));
    port.onDisconnect.addListener(() => {
      void runtime.lastError; // Fob may not be installed.
      host = undefined;
      for (const id of [...waiting.keys()]) settle(id);
    });
    return port;
  }

  /** @param {string} id @param {string} [reply] */
  function settle(id, reply) {
    const hear = waiting.get(id);
    waiting.delete(id);
    if (hear) hear(reply);
    clearTimeout(idling);
    idling = setTimeout(() => {
      if (!host || waiting.size > 0) return;
      host.disconnect();
      host = undefined;
    }, 15000);
  }

  /**
   * Without Fob the reply is undefined. Returns what cancels it.
   * @type {(message: Loose, hear: (reply?: string) => void) => () => void}
   */
  function ask(message, hear) {
    const id = `${++count}`;
    waiting.set(id, hear);
    const port = (host = host || connect());
    port.postMessage({ ...message, id });
    return () => waiting.has(id) && port.postMessage({ verb: "cancel", id });
  }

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

  /** @type {(tabId: number, func: Function, args: unknown[]) => Promise<any>} */
  const inTab = async (tabId, func, args) =>
    (await scripting.executeScript({ target: { tabId }, func, args }))[0].result;

  /**
   * Chromium may run the script before the tab's process has heard that the user's gesture permits it.
   * @param {number} tabId
   */
  async function injectFiller(tabId) {
    for (let pause = 20; ; pause *= 2) {
      try {
        return await scripting.executeScript({ target: { tabId }, files: ["fill.js"] });
      } catch (refusal) {
        if (pause > 1000) throw refusal;
        await new Promise((resume) => setTimeout(resume, pause));
      }
    }
  }

  /** @type {(origin: string, code: string) => boolean} Runs in the tab's isolated world. */
  const callFill = (origin, code) => window.origin === origin && /** @type {Loose} */ (globalThis).fobFill(code);

  /** @type {(tabId: number, message: Loose) => Promise<string | undefined>} Leaving the page withdraws the dialog. */
  const askWhileThere = (tabId, message) =>
    new Promise((resolve) => {
      const events = [tabs.onUpdated, tabs.onRemoved];
      /** @type {(id: number, change: Loose) => void} */
      const notice = (id, { status, windowId }) => id === tabId && (status === "loading" || windowId) && cancel();
      const cancel = ask(message, (reply) => {
        for (const event of events) event.removeListener(notice);
        resolve(reply);
      });
      for (const event of events) event.addListener(notice);
    });

  /** @type {(tab: Loose, isChoosing: boolean) => Promise<string>} What went wrong, if anything. */
  async function fill(tab, isChoosing) {
    const { origin } = new URL(tab.url);
    const gesture = ++gestures;
    await injectFiller(tab.id);
    if (gesture !== gestures) return ""; // The user has asked again meanwhile, and wants one code.
    // A counter's code is not spent on a page that has nowhere to put it.
    if (!(await inTab(tab.id, callFill, [origin, ""]))) return "Click in the field for the code first.";
    const reply = await askWhileThere(tab.id, { verb: "code", origin, isChoosing });
    if (!reply) return "Fob does not answer. Run: fob extension install";
    const { code, error } = JSON.parse(reply);
    if (!code) return error;
    return (await inTab(tab.id, callFill, [origin, code])) ? "" : "The code does not fit. Try another account.";
  }

  /** @type {(tab: Loose, isChoosing: boolean) => Promise<void>} Only the user's click or shortcut gets here. */
  async function fillAndReport(tab, isChoosing) {
    const trouble = await fill(tab, isChoosing).catch(() => "Fob cannot fill this page.");
    await action.setBadgeText({ tabId: tab.id, text: trouble ? "!" : "" });
    await action.setTitle({ tabId: tab.id, title: trouble || "Fill the code" });
  }

  action.onClicked.addListener((/** @type {Loose} */ tab) => fillAndReport(tab, false));
  commands.onCommand.addListener((/** @type {string} */ _, /** @type {Loose} */ tab) => fillAndReport(tab, true));
})();
