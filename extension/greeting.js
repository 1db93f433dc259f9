// Greets Fob, which is how Fob learns that the extension works in this browser, and how the extension learns it.
import { hostName } from "./host.js";

/** @typedef {Record<string, any>} Loose */

const { management, runtime } = /** @type {Loose} */ (globalThis).chrome;

/**
 * Fob's host runs only for this one message.
 * @returns {Promise<string>} The browser's reason why Fob did not answer, or "" if it did.
 */
export async function greet() {
  // Only Firefox and its forks have this function, and only they drop a development add-on when they quit.
  const firefox = await runtime.getBrowserInfo?.();
  const isTemporary = Boolean(firefox) && (await management.getSelf()).installType === "development";
  try {
    await runtime.sendNativeMessage(hostName, { id: "hello", verb: "hello", browser: firefox?.name, isTemporary });
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message || "No answer.";
  }
}
