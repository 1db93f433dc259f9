// Judges which of a page's fields takes an authenticator's code.
// A code in the wrong field is worse than no code, so it needs strong evidence.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */
  /** @typedef {Input[]} Field One input, or the boxes of a split field. */

  const { fobForms, fobWords } = /** @type {Record<string, any>} */ (globalThis);
  const { ancestorsOf, hasFocus, isBesideCaptcha, isBesideSendButton, isMarkedOneTime } = fobForms;
  const { labelsOf, namesOf, ownWordsOf, surroundingsOf } = fobForms;
  const { topicAround, topicOf, words } = fobWords;

  const shortestCode = 5;
  const longestCode = 10;

  /** @type {(input: Input, all: Input[]) => Field} The boxes of a split field, or else the input alone. */
  function fieldOf(input, all) {
    const { width, top, height } = input.getBoundingClientRect();
    const index = all.indexOf(input);
    const boxes = all.slice(Math.max(0, index - longestCode), index + longestCode + 1).filter((other) => {
      if (input.maxLength === 1 && other.maxLength === 1) return true;
      const place = other.getBoundingClientRect();
      return Math.abs(place.width - width) < 3 && Math.abs(place.top - top) < height / 2;
    });
    if (boxes.length === 1) return boxes;
    for (const ancestor of ancestorsOf(input)) {
      const field = boxes.filter((box) => ancestorsOf(box).includes(ancestor));
      const capacity = field.length * lengthOfPart(field);
      if (field.length > 1 && capacity >= shortestCode) return capacity <= longestCode ? field : [input];
    }
    return [input];
  }

  /** @type {(field: Field) => number} A split field takes one character in each box, or groups such as 123 456. */
  const lengthOfPart = (field) =>
    field.length < shortestCode && field.every(({ maxLength }) => maxLength === field[0].maxLength && maxLength < 5)
      ? field[0].maxLength
      : 1;

  /** @type {(pattern: string) => boolean} Browsers ignore a pattern that is not valid. */
  function allowsCode(pattern) {
    try {
      return ["123456", "123 456", "12345678", "2BCD3"].some((code) => new RegExp(`^(?:${pattern})$`, "u").test(code));
    } catch {
      return true;
    }
  }

  /** @type {(field: Field) => boolean} Whether the markup alone rules a code out. */
  function cannotTakeCode([input, ...otherBoxes]) {
    const showsShortCode = /^(x{3,4}|\d{3,4})$/i.test(input.placeholder);
    const isTooShort = showsShortCode || (input.maxLength >= 0 && input.maxLength < shortestCode);
    const hasOtherForm = isTooShort || input.minLength > longestCode || !allowsCode(input.pattern || ".*");
    const isSearch = input.matches("[role=combobox], [role=searchbox], [role=search] *");
    return input.disabled || isSearch || (otherBoxes.length === 0 && hasOtherForm);
  }

  /** @type {(input: Input) => boolean} */
  const hasOtherPurpose = (input) =>
    /email|name$|username|\btel|\bcc-|postal|address|country|bday|url|organization/i.test(
      input.getAttribute("autocomplete") ?? "",
    );

  /** @type {(label: string, input: Input) => boolean} */
  function labelsSomethingElse(label, input) {
    const topic = topicOf(label);
    if (topic === "otherCode" || topic === "otherThing") return true;
    // A whole sentence that asks for a code may well mention a phone or a key.
    const asksForCode = words.code.test(label) && label.split(" ").length > 5;
    const isOneTime = words.oneTimePassword.test(label) || (isMarkedOneTime(input) && input.type !== "password");
    const isPassword = words.password.test(label) && !isOneTime;
    return !asksForCode && (isPassword || words.otherField.test(label));
  }

  /** @type {(names: string[], labels: string[]) => boolean} A clear label outweighs a name such as "totp_key". */
  function namesSomethingElse(names, labels) {
    const isClearlyLabeled = labels.some((text) => words.secondFactor.test(text) || words.verificationCode.test(text));
    const namesOtherField = names.some((name) => words.otherField.test(name));
    return names.some((name) => topicOf(name)?.startsWith("other")) || (namesOtherField && !isClearlyLabeled);
  }

  /** How sure it is that a field takes an authenticator's code. */
  const Rank = { none: 0, hinted: 1, bareCode: 2, verificationCode: 3, secondFactor: 4, app: 5 };

  /** @type {(field: Field, others: Input[]) => number} */
  function rankOf(field, others) {
    const [input] = field;
    if (cannotTakeCode(field)) return Rank.none;
    /** @type {string[]} */
    const labels = labelsOf(field, others);
    const names = namesOf(input);
    if (labels.some((label) => labelsSomethingElse(label, input))) return Rank.none;
    if (labels.map(topicOf).includes("app")) return Rank.app;
    if (hasOtherPurpose(input) || namesSomethingElse(names, labels)) return Rank.none;
    if (names.map(topicOf).includes("app")) return Rank.app;

    const signs = signsOf(field, others, labels, names);
    // Most of a long form's fields end here, before their surroundings are read.
    if (!signs.isHinted && !hasFocus(input) && signs.neighbors.length > 0) return Rank.none;
    const context = contextOf(field);
    // A recovery code is longer, so beside a field for six digits it is only mentioned.
    const takesSix = field.length === 6 || input.maxLength === 6;
    const isOtherCode = context.topic === "otherCode" && (!takesSix || context.says(words.sent));
    if (isOtherCode || (context.topic !== "app" && isBesideSendButton(input))) return Rank.none;
    const rank = rankBySigns(field, signs, context);
    // The text around a field sets it above an equal one that may be for an SMS.
    return rank && context.topic === "app" ? rank + 0.5 : rank;
  }

  /** @param {Field} field @param {Input[]} others @param {string[]} labels @param {string[]} names */
  function signsOf(field, others, labels, names) {
    const [input] = field;
    const says = (/** @type {RegExp} */ pattern) => [...labels, ...names].some((text) => pattern.test(text));
    const isNumeric = /tel|number|numeric|0-9|\\d/.test(`${input.type} ${input.inputMode} ${input.pattern}`);
    const hasCodeLength = input.maxLength >= 6 && input.maxLength <= 8;
    const isMarked = isMarkedOneTime(input) || /(?<![a-z])(t?otp|2fa|mfa)/i.test(input.className);
    const hasCodeWord = [words.code, words.verificationCode, words.secondFactor, words.pin].some(says);
    const resemblesCode = field.length > 1 || isNumeric || hasCodeLength || hasCodeWord;
    const neighbors = others.filter((other) => other.form === input.form);
    return {
      labels,
      says,
      neighbors,
      isMarked,
      resemblesCode,
      isHinted: isMarked || resemblesCode,
      hasCodeLength,
      hasCodeShape: isNumeric && hasCodeLength,
      isAlone: neighbors.every((other) => words.login.test(ownWordsOf(other))),
    };
  }

  /** @param {Field} field */
  function contextOf(field) {
    /** @type {string[][]} */
    const circles = surroundingsOf(field);
    const topic = topicAround(circles);
    const says = (/** @type {RegExp} */ pattern) => circles.flat().some((text) => pattern.test(text));
    const isSecondFactor = topic === "app" || topic === "secondFactor";
    return { topic, says, isSecondFactor, asksForCode: isSecondFactor || says(words.verificationCode) };
  }

  /** @typedef {ReturnType<typeof signsOf>} Signs */
  /** @typedef {ReturnType<typeof contextOf>} Context */

  /** @type {(field: Field, signs: Signs, context: Context) => number} For a field that does not name an app. */
  function rankBySigns(field, signs, context) {
    const [input] = field;
    const { says, labels, neighbors } = signs;
    if (says(words.secondFactor)) return Rank.secondFactor;
    const saysVerificationCode = says(words.verificationCode) && says(words.code);
    if (!context.isSecondFactor) {
      // Widgets for PINs and for one-time codes are the same, so only the words tell them apart.
      const isPIN = !saysVerificationCode && (context.says(words.pin) || (says(words.pin) && !signs.isMarked));
      // Some forms mark any field as a one-time code, only to turn the browser's autofill off.
      const isOrdinary = labels.length > 0 && !signs.resemblesCode && !signs.isAlone;
      if (isPIN || isOrdinary || context.topic === "otherThing") return Rank.none;
    }
    if (signs.isMarked) return Rank.secondFactor;

    const isMasked = input.type === "password" && field.length === 1;
    const mayBePassword = isMasked && !saysVerificationCode && !(context.isSecondFactor && signs.resemblesCode);
    const isSplit = field.length > 1;
    const isCode = says(words.verificationCode) || (isSplit && (context.asksForCode || areCodeBoxes(field, signs)));
    const rank = isCode ? Rank.verificationCode : isSplit ? Rank.none : rankOfPlainField(input, signs, context);
    if (!rank || mayBePassword || isBesideCaptcha(input)) return Rank.none;
    const isInOrder = neighbors.some((other) => words.order.test(ownWordsOf(other)));
    return isInOrder || (!context.isSecondFactor && isAmbiguous(field, signs)) ? Rank.none : rank;
  }

  /** @type {(input: Input) => boolean} The page's own autofocus is not the user's choice. */
  const wasClicked = (input) => hasFocus(input) && !input.autofocus;

  /** @type {(field: Field, signs: Signs) => boolean} Beside a password, a code may be a captcha or an invitation. */
  function isAmbiguous([input, ...otherBoxes], { says, neighbors, hasCodeLength }) {
    if (otherBoxes.length > 0 || hasCodeLength || says(/digit|auth?enti/) || wasClicked(input)) return false;
    if (neighbors.some((other) => words.secondFactor.test(ownWordsOf(other)))) return false;
    return says(words.securityCode) || neighbors.some(({ type }) => type === "password");
  }

  /** @type {(field: Field, signs: Signs) => boolean} Six small boxes, which are no row of a table or a game. */
  function areCodeBoxes(field, { labels, says, neighbors }) {
    const [{ offsetWidth, maxLength, name, type, className }] = field;
    const isPartOfGrid = neighbors.some((other) => other.offsetWidth === offsetWidth && offsetWidth < 80);
    const isPassword = says(words.password) || words.password.test(`${type} ${className}`);
    const isUnnamed = labels.length === 0 && (maxLength === 1 || !name) && !isPassword;
    const mayBeCode = isUnnamed || says(words.code) || says(/digit|character/);
    return field.length === 6 && !isPartOfGrid && mayBeCode && (maxLength === 1 || offsetWidth < 80);
  }

  /** @type {(input: Input, signs: Signs, context: Context) => number} Without a telling name, two signs must agree. */
  function rankOfPlainField(input, { labels, says, neighbors, isHinted, isAlone, hasCodeShape }, { asksForCode }) {
    const isBare = labels.length > 0 ? labels.some((text) => words.bareCode.test(text)) : says(words.bareCode);
    if (isBare && (asksForCode || isAlone || hasFocus(input) || hasCodeShape)) return Rank.bareCode;
    // The label may be in a language that is not listed here.
    if (says(words.bareCode) && (asksForCode || hasCodeShape)) return Rank.hinted;
    const hasOtherLabel = labels.length > 0 && ![words.code, words.pin].some(says);
    if (asksForCode && !hasOtherLabel && (isHinted || neighbors.length === 0)) return Rank.hinted;
    const isAnonymous = labels.length === 0 && (isHinted || !input.name);
    return wasClicked(input) && (isAnonymous || says(/digits/) || hasCodeShape) ? Rank.hinted : Rank.none;
  }

  /** How many inputs before and after a field count as its neighbors. */
  const neighborLimit = 16;
  /** A page with more inputs is a table of data. Reading the text around each would take seconds. */
  const crowdSize = 100;

  /** @type {(input: Input) => boolean} */
  function standsOut(input) {
    if (hasFocus(input) || input.closest("dialog, [role=dialog]")) return true;
    const text = ownWordsOf(input);
    return [words.app, words.secondFactor, words.verificationCode].some((pattern) => pattern.test(text));
  }

  /** @type {(all: Input[]) => Field[]} The fields that are surest to take a code, whatever they hold. */
  function bestFields(all) {
    /** @type {Set<Input>} */
    const seen = new Set();
    const ranked = all.flatMap((input, index) => {
      if (seen.has(input) || (all.length > crowdSize && !standsOut(input))) return [];
      const field = fieldOf(input, all);
      for (const box of field) seen.add(box);
      const nearby = all.slice(Math.max(0, index - neighborLimit), index + field.length + neighborLimit);
      return [{ field, rank: rankOf(field, nearby.filter((other) => !field.includes(other))) }];
    });
    const top = Math.max(Rank.hinted, ...ranked.map(({ rank }) => rank));
    return ranked.filter(({ rank }) => rank === top).map(({ field }) => field);
  }

  Object.assign(globalThis, { fobFields: { bestFields, fieldOf, lengthOfPart } });
})();
