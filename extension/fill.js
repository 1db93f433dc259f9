// Finds a page's one-time-code field and types into it. It is injected into a tab only when the user asks for a code.
// A code in the wrong field is worse than no code, so it picks a field only on strong evidence.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */

  const shortestCodeLength = 5;
  const authenticatorWords = /(^|[^a-z])t?otp|totp|2fa|mfa|one.?time|two.?factor|authenticator/i;
  const codeWords = /(verification|authentication|security|login|digit).?code|passcode/i;
  const otherWords = /search|user|zip|postal|promo|coupon|referral|recovery|backup|card|cv[cv]/i;

  /** @type {(root: Document | ShadowRoot) => Input[]} A frame of another origin has no contentDocument. */
  const inputsIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((/** @type {any} */ element) => {
      const inner = element.shadowRoot || element.contentDocument;
      return element.localName === "input" ? [element] : inner ? inputsIn(inner) : [];
    });

  /** @type {(input: any) => boolean} */
  function isInView(input) {
    const { width, right, bottom } = input.getBoundingClientRect();
    return input.checkVisibility({ visibilityProperty: true }) && width > 8 && right > 0 && bottom + scrollY > 0;
  }

  /** @type {(input: Input) => boolean} */
  const hasFocus = (input) => /** @type {Document} */ (input.getRootNode()).activeElement === input;

  /** @type {(input: Input) => string} */
  function wordsOf(input) {
    const labels = Array.from(input.labels || [], (label) => label.textContent);
    return [input.name, input.id, input.placeholder, input.getAttribute("aria-label"), ...labels].join(" ");
  }

  /** @type {(input: Input, all: Input[]) => Input[]} The boxes of a split field, or else the input alone. */
  function boxesAround(input, all) {
    const isBox = (/** @type {Input} */ other) =>
      other.maxLength === 1 || (other.offsetWidth < 80 && Math.abs(other.offsetWidth - input.offsetWidth) < 3);
    for (let parent = input.parentElement; parent && isBox(input); parent = parent.parentElement) {
      const around = parent;
      const boxes = all.filter((other) => around.contains(other) && isBox(other));
      if (boxes.length >= shortestCodeLength) return boxes.length <= 10 ? boxes : [input];
    }
    return [input];
  }

  /** @returns {Input[]} */
  function findField() {
    const all = inputsIn(document).filter(({ type }) => /^(text|tel|number|password)$/.test(type)).filter(isInView);
    const isSplit = (/** @type {Input} */ input) => boxesAround(input, all).length > 1;
    const candidates = all.filter(
      (input) => !input.disabled && (input.maxLength < 0 || input.maxLength >= shortestCodeLength || isSplit(input)),
    );
    /** @type {((input: Input) => boolean)[]} The strongest sign comes first. */
    const signs = [
      (input) => `${input.getAttribute("autocomplete")}`.includes("one-time-code"),
      (input) => authenticatorWords.test(wordsOf(input)) && !otherWords.test(wordsOf(input)),
      isSplit,
      (input) => codeWords.test(wordsOf(input)) && !otherWords.test(wordsOf(input)),
    ];
    const likely = signs.flatMap((sign) => candidates.filter(sign));
    const isPlausible = (/** @type {Input} */ input) =>
      likely.includes(input) || (!input.value && input.type !== "password" && !otherWords.test(wordsOf(input)));
    const input =
      candidates.filter(hasFocus).find(isPlausible) ||
      likely.find((other) => !other.value) ||
      likely.find((other) => other.type !== "password");
    return input ? boxesAround(input, all) : [];
  }

  /** @type {(input: Input, text: string) => void} */
  function type(input, text) {
    input.focus();
    input.select();
    // execCommand fires the events of real typing, but it types wherever the focus is. Setting the value is the
    // fallback, which React also notices when it comes from an isolated world.
    if (!hasFocus(input) || !input.ownerDocument.execCommand("insertText", false, text)) {
      input.value = text;
      const options = { bubbles: true, composed: true, inputType: "insertText", data: text };
      input.dispatchEvent(new InputEvent("input", options));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @type {(code: string) => Promise<boolean>} With an empty code, it only reports whether there is a field. */
  async function fobFill(code) {
    let boxes = findField();
    if (!code || boxes.length === 0) return boxes.length > 0;
    const parts = boxes.length === 1 ? [code] : Array.from(code);
    if (boxes[0].maxLength >= 0 && boxes[0].maxLength < parts[0].length) return false;
    for (const [index, part] of parts.entries()) {
      // A framework may enable the next box, or render them all again, a moment after each digit.
      for (let tries = 0; index > 0 && tries < 100; tries++) {
        await new Promise((resume) => setTimeout(resume, 10));
        if (!boxes[index].isConnected) boxes = findField();
        if (boxes.length !== parts.length || !boxes[index].disabled) break;
      }
      if (boxes.length !== parts.length || boxes[index].disabled) return false;
      type(boxes[index], part);
    }
    return true;
  }

  Object.assign(globalThis, { fobFill });
})();
