// Greets Fob when the extension is installed and when the browser starts. No page causes a greeting.
import { greet } from "./greeting.js";

const { runtime } = /** @type {Record<string, any>} */ (globalThis).chrome;

runtime.onStartup.addListener(greet);
runtime.onInstalled.addListener(async (/** @type {{reason: string}} */ { reason }) => {
  const problem = await greet();
  if (problem && reason === "install") runtime.openOptionsPage();
});
