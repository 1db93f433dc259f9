// The extension's own page, which says whether Fob answers, and what to do if it does not.
import { greet } from "./greeting.js";

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function check() {
  const problem = await greet();
  element("checking").hidden = true;
  element("connected").hidden = Boolean(problem);
  element("unreachable").hidden = !problem;
  element("reason").textContent = problem;
}

element("again").addEventListener("click", check);
// The user comes back from connecting this browser in Fob's window.
window.addEventListener("focus", check);
check();
