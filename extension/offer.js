// Shows the vault's passkeys in a frame beside a page's field. A choice only opens Fob's dialog, because the page can
// move or cover this frame. There is always a choice, so a page that tricks the user into a click learns nothing.

/** @typedef {{id: string, title: string, subtitle: string}} Choice */

const { runtime } = /** @type {Record<string, any>} */ (globalThis).chrome;
const token = location.hash.slice(1);
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const row = element("choices");

/** @type {(verb: string, choice?: string) => Promise<any>} */
const tell = (verb, choice) => runtime.sendMessage({ verb, token, choice });

/** @param {Choice} choice */
function makeButton({ id, title, subtitle }) {
  const button = document.createElement("button");
  for (const [tag, text] of [["span", title], ["small", subtitle]]) {
    button.append(Object.assign(document.createElement(tag), { textContent: text, dir: "auto" }));
  }
  button.dataset.choice = id;
  return button;
}

/** @param {number} step Scrolls only the row, because the page would notice if it were scrolled too. */
function moveFocus(step) {
  const buttons = Array.from(row.querySelectorAll("button"));
  const index = buttons.findIndex((button) => button === document.activeElement);
  const button = buttons[index < 0 ? 0 : (index + step + buttons.length) % buttons.length];
  if (!button) return;
  button.focus({ preventScroll: true });
  row.scrollLeft = button.offsetLeft - row.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
}

/** @type {Record<string, () => unknown>} */
const keys = {
  ArrowRight: () => moveFocus(1),
  ArrowDown: () => moveFocus(1),
  ArrowLeft: () => moveFocus(-1),
  ArrowUp: () => moveFocus(-1),
  Escape: () => tell("dismiss"),
  Tab: () => tell("dismiss"),
};

window.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) && !event.ctrlKey && !event.altKey) event.preventDefault();
  if (event.key in keys) keys[event.key]();
});
window.addEventListener("focus", () => {
  element("hint").textContent = "Esc goes back";
  if (!row.matches(":hover, :focus-within")) moveFocus(0);
});
window.addEventListener(
  "wheel",
  (event) => {
    // Otherwise the page would scroll only if the row cannot, which shows how full the row is.
    event.preventDefault();
    row.scrollLeft += event.deltaX + event.deltaY;
  },
  { passive: false },
);
element("close").addEventListener("click", () => tell("dismiss"));
row.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  // A click between two buttons leaves the choice to the dialog.
  tell("choose", (button && button.dataset.choice) || "");
});

tell("list").then((/** @type {{heading: string, choices: Choice[]} | undefined} */ offer) => {
  if (!offer || !offer.choices) return;
  element("heading").textContent = offer.heading;
  row.append(...offer.choices.map(makeButton));
  if (document.hasFocus()) moveFocus(0);
});

export {};
