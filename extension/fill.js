// Types a code into the page's field for it, and never over the user's text. It is injected, after the scripts that it
// uses, only when the user asks for a code. Their globals are in the extension's own world, which the page cannot see.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */
  /** @typedef {Input[]} Field One input, or the boxes of a split field. */

  const shared = /** @type {Record<string, any>} */ (globalThis);
  const { hasFocus, readInputs } = shared.fobForms;
  const { bestFields, fieldOf, lengthOfPart } = shared.fobFields;

  /** @type {(input: Input) => string} An input mask adds spaces and placeholders. */
  const textOf = (input) => input.value.replace(/[\s_-]/g, "");

  /** @type {(input: Input) => boolean} */
  const isEmpty = (input) => !textOf(input) && !input.validity.badInput;

  /** @type {(field: Field) => boolean} A site may leave a rejected code in the field. That is not the user's text. */
  const holdsLastCode = (field) => !field[0].readOnly && field.map(textOf).join("") === shared.fobLastCode;

  /** @type {(inputs: Input[]) => Field | undefined} The one best field, if filling it loses no text. */
  function findField(inputs) {
    /** @type {Field[]} */
    const best = bestFields(inputs);
    const empty = best.filter((field) => field.every(isEmpty));
    const free = empty.length > 0 ? empty : best.filter(holdsLastCode);
    // Between equals, only the focus can decide.
    return free.find((field) => field.some(hasFocus)) ?? (free.length === 1 ? free[0] : undefined);
  }

  /** @type {(input: Input, text: string) => void} An empty text clears the input. */
  function type(input, text) {
    input.focus();
    input.select();
    // execCommand fires the events of real typing, but it types wherever the focus is. Setting the value is the
    // fallback, which React also notices when it comes from an isolated world.
    if (!hasFocus(input) || !input.ownerDocument.execCommand(text ? "insertText" : "delete", false, text)) {
      input.value = text;
      const inputType = text ? "insertText" : "deleteContentBackward";
      const options = { bubbles: true, composed: true, inputType, data: text || null };
      input.dispatchEvent(new InputEvent("input", options));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @type {(field: Field, code: string) => string[] | undefined} What goes into each box, if the code fits. */
  function partsOf(field, code) {
    const length = field.length === 1 ? code.length : lengthOfPart(field);
    const isTooLong = field[0].maxLength >= 0 && field[0].maxLength < length;
    const losesLetters = field[0].type === "number" && /\D/.test(code);
    if (isTooLong || losesLetters || length * field.length !== code.length) return undefined;
    return field.map((_, index) => code.slice(index * length, (index + 1) * length));
  }

  /** @type {(code: string) => Promise<boolean>} With an empty code, it only reports whether there is a field. */
  async function fobFill(code) {
    const inputs = readInputs();
    let field = findField(inputs) ?? [];
    if (!code || field.length === 0) return field.length > 0;
    const parts = partsOf(field, code);
    if (!parts) return false;
    const start = inputs.indexOf(field[0]);
    const isRetry = !field.every(isEmpty);
    // A row of boxes may submit as soon as it is full, so it must never hold parts of two codes.
    for (const box of [...field].reverse()) if (!isEmpty(box)) type(box, "");
    shared.fobLastCode = code;
    for (const [index, part] of parts.entries()) {
      // A framework may enable the next box, or render them all again, a moment after each digit.
      for (let tries = 0; (index > 0 || isRetry) && tries < 100; tries++) {
        await new Promise((resume) => setTimeout(resume, 10));
        if (!field[index]?.isConnected) {
          const all = readInputs();
          field = /** @type {Field} */ (all[start] ? fieldOf(all[start], all) : []);
        }
        if (field.length !== parts.length || !field[index].disabled) break;
      }
      if (field.length !== parts.length || field[index].disabled || !isEmpty(field[index])) return false;
      type(field[index], part);
    }
    return true;
  }

  Object.assign(globalThis, { fobFill });
})();
