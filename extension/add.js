// Adds the account that a set-up page offers. Fob reads the picture and asks the user, and the page is told nothing.
import { askAndFill, frameWithField } from "./codes.js";
import { call, inject, report, topFrameOf } from "./tab.js";

/** @typedef {Record<string, any>} Loose */

const { commands, contextMenus, runtime, tabs } = /** @type {Loose} */ (globalThis).chrome;

/** @type {(tab: Loose, click: Loose) => Promise<import("./tab.js").Outcome>} */
async function add(tab, { linkUrl, selectionText }) {
  const top = topFrameOf(tab);
  /** @type {string} */
  const picture = await tabs.captureVisibleTab(tab.windowId, { format: "png" }).catch(() => "");
  await inject(top, ["code-words.js", "form-reader.js", "new-account.js"]);
  const { selection, links, keys } = await call(top, "fobNewAccount");
  const offer = {
    chosen: /^otpauth:/i.test(linkUrl) ? linkUrl : selectionText || selection,
    picture: picture.slice(picture.indexOf(",") + 1),
    links,
    keys,
  };
  return askAndFill(top, await frameWithField(top), { verb: "addAccount", offer });
}

/** Browsers keep a menu item, but not through every kind of restart. */
async function createMenuItem() {
  await contextMenus.removeAll();
  const contexts = ["page", "frame", "image", "link", "selection", "editable", "action"];
  contextMenus.create({ id: "add", title: "Add This Page's Account to Fob", contexts }, () => void runtime.lastError);
}

runtime.onInstalled.addListener(createMenuItem);
runtime.onStartup.addListener(createMenuItem);
contextMenus.onClicked.addListener((/** @type {Loose} */ click, /** @type {Loose} */ tab) => {
  if (click.menuItemId === "add") report(tab, add(tab, click));
});
commands.onCommand.addListener((/** @type {string} */ name, /** @type {Loose} */ tab) => {
  if (name === "add") report(tab, add(tab, {}));
});
