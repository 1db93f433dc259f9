// Finds a page's one-time-code field and types into it. It is put into a tab only when the user asks for a code.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */

  /** @type {(root: Document | ShadowRoot) => Input[]} A frame of another origin has no contentDocument. */
  const inputsIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((/** @type {any} */ element) => {
      const inner = element.shadowRoot || element.contentDocument;
      return element.localName === "input" ? [element] : inner ? inputsIn(inner) : [];
    });

  /** @type {(input: Input) => boolean} Split fields often enable each box only when its turn comes. */
  const isUsable = (input) =>
    ["text", "tel", "number", "password"].includes(input.type) && !input.readOnly && input.getClientRects().length > 0;

  /** @type {(input: Input) => boolean} */
  function isNamedForCodes(input) {
    const labels = Array.from(input.labels || [], (label) => label.textContent);
    const words = [input.name, input.id, input.placeholder, input.getAttribute("aria-label"), ...labels].join(" ");
    const isOther = /zip|postal|promo|coupon|country|area|recovery|backup|card|cv[cv]/i.test(words);
    return !isOther && /otp|2fa|mfa|one.?time|two.?factor|verif|authenticat|token|code/i.test(words);
  }

  /** @type {(input: Input, all: Input[]) => Input[]} The boxes of a split field, or else the input alone. */
  function boxesAround(input, all) {
    const isBox = (/** @type {Input} */ other) => other.maxLength === 1 || other.getBoundingClientRect().width < 80;
    for (let parent = input.parentElement; parent && isBox(input); parent = parent.parentElement) {
      const around = parent;
      const inside = all.filter((other) => around.contains(other));
      if (inside.length > 10 || !inside.every(isBox)) break;
      if (inside.length >= 4) return inside;
    }
    return [input];
  }

  function findField() {
    const all = inputsIn(document).filter(isUsable);
    const enabled = all.filter((input) => !input.disabled);
    const focused = enabled.find((input) => /** @type {Document} */ (input.getRootNode()).activeElement === input);
    /** @type {((input: Input) => boolean)[]} */
    const signs = [
      (input) => `${input.getAttribute("autocomplete")}`.includes("one-time-code"),
      (input) => boxesAround(input, all).length > 1,
      isNamedForCodes,
    ];
    const likely = signs.flatMap((sign) => enabled.filter(sign));
    const input = focused && (likely.includes(focused) || likely.length === 0) ? focused : likely[0];
    return input ? boxesAround(input, all) : [];
  }

  /** @type {(input: Input, text: string) => void} */
  function type(input, text) {
    input.focus();
    input.select();
    // This fires the events of real typing. From an isolated world, even the fallback passes React's guard on value.
    if (!input.ownerDocument.execCommand("insertText", false, text)) {
      input.value = text;
      const facts = { bubbles: true, composed: true, inputType: "insertText", data: text };
      input.dispatchEvent(new InputEvent("input", facts));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @type {(code: string) => Promise<boolean>} With no code, it only says whether there is a field. */
  async function fobFill(code) {
    const count = findField().length;
    if (!code || count === 0) return count > 0;
    const parts = count === 1 ? [code] : Array.from(code);
    if (parts.length !== count) return false;
    let boxes = findField();
    for (const [place, part] of parts.entries()) {
      // A framework may draw the boxes anew after each digit.
      if (!boxes[place].isConnected) boxes = findField();
      if (boxes.length !== count) return false;
      type(boxes[place], part);
      await new Promise((resume) => setTimeout(resume, 10));
    }
    return true;
  }

  Object.assign(globalThis, { fobFill });
})();
