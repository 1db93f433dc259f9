// Fills a code into the tab in which the user asked for one. If there is no sure field, Fob copies the code.
import { ask } from "./host.js";
import { askUntilPageIsLeft, call, done, failed, inject, relatedFrames, report, topFrameOf } from "./tab.js";

/** @typedef {Record<string, any>} Loose */
/** @typedef {import("./tab.js").Frame} Frame */
/** @typedef {import("./tab.js").Outcome} Outcome */

const { action, commands } = /** @type {Loose} */ (globalThis).chrome;
const fillScripts = ["code-words.js", "form-reader.js", "code-field.js", "fill.js"];
let gestureCount = 0;

/** @type {(top: Frame) => Promise<Frame | undefined>} */
export async function frameWithField(top) {
  await inject(top, fillScripts);
  if (await call(top, "fobFill")) return top;
  for (const frame of await relatedFrames(top)) {
    await inject(frame, fillScripts).catch(() => {});
    if (await call(frame, "fobFill")) return frame;
  }
  return undefined;
}

/** @type {(reply: Loose) => Outcome} */
const outcomeOf = ({ isCopied, error }) =>
  isCopied ? { badge: "✓", title: "The code is copied. Paste it into the page." } : error ? failed(error) : done;

/**
 * Asks Fob, and fills the code that it gives. Fob judges the frame that gets the code, so that is the `origin`.
 * @type {(top: Frame, frame: Frame | undefined, message: Loose) => Promise<Outcome>}
 */
export async function askAndFill(top, frame, message) {
  const place = { origin: (frame ?? top).origin, topOrigin: top.origin, hasField: Boolean(frame) };
  const { code, ...reply } = await askUntilPageIsLeft(top.tabId, { ...message, ...place });
  if (!code || !frame) return outcomeOf(reply);
  if (await call(frame, "fobFill", code)) return done;
  // An HOTP code is spent by now, so the user must still get it.
  const copying = await new Promise((resolve) => ask({ verb: "copyUnfilled", code }, resolve));
  return outcomeOf({ error: "The code does not fit the field.", ...JSON.parse(copying ?? "{}") });
}

/** @type {(tab: Loose, isChoosing: boolean) => Promise<Outcome>} Only a click or a shortcut calls this. */
async function fill(tab, isChoosing) {
  const top = topFrameOf(tab);
  const gesture = ++gestureCount;
  const frame = await frameWithField(top);
  if (gesture !== gestureCount) return done; // The user has asked again, and expects only one code.
  // Copying has a verb of its own, because release 0.1.0 would answer "code" with a code that nobody gets.
  return askAndFill(top, frame, { verb: frame ? "code" : "copyCode", isChoosing });
}

action.onClicked.addListener((/** @type {Loose} */ tab) => report(tab, fill(tab, false)));
commands.onCommand.addListener((/** @type {string} */ name, /** @type {Loose} */ tab) => {
  if (name === "choose") report(tab, fill(tab, true));
});
