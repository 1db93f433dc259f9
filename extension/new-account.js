// Reads the otpauth links and setup keys of a page. It is injected only when the user asks to add an account, and it
// changes nothing, so the page cannot tell.
(function () {
  "use strict";

  const { elementsIn } = /** @type {Record<string, any>} */ (globalThis).fobForms;
  const countLimit = 20;
  const link = /otpauth:\/\/[^\s"'<>]+/gi;
  // A key is base32 of at least 80 bits, in one piece or in groups of four.
  const key = /(?<![\w/=.@-])(?:(?:[A-Z2-7]{4}[ -]){3,}[A-Z2-7]{2,4}|[A-Z2-7]{16,128})=*(?![\w/@-])/g;

  /** @type {(element: any) => string} The text of a field, or of an element that is small enough to be one line. */
  function shownText(element) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.type === "password") return "";
    if (element.matches("input, textarea")) return element.value;
    return element.textContent.length < 500 ? (element.innerText ?? "") : "";
  }

  /** @type {(text: string) => string[]} Words can look like a key, so one without a digit must stand alone. */
  function keysIn(text) {
    const line = text.replace(/[^\S\n]+/g, " ").trim();
    // Lowercase letters count only if the key is all of the text, or all that follows a colon.
    const last = line.slice(line.lastIndexOf(":") + 1).trim();
    const isLowercaseKey = /[2-7]/.test(last) && last.toUpperCase().match(key)?.[0].length === last.length;
    if (isLowercaseKey && last === last.toLowerCase()) return [last];
    return (line.match(key) ?? []).filter((found) => /[A-Z]/.test(found) && (/[2-7]/.test(found) || found === line));
  }

  /** @returns {{ selection: string, links: string[], keys: string[] }} */
  function fobNewAccount() {
    /** @type {any[]} */
    const elements = elementsIn(document);
    const texts = elements.map(shownText).filter(Boolean);
    const addresses = elements.filter((element) => element.matches("a[href^='otpauth:' i]")).map(({ href }) => href);
    const distinct = (/** @type {string[]} */ found) => [...new Set(found)].slice(0, countLimit);
    return {
      selection: `${getSelection()}`.slice(0, 2000),
      links: distinct([...addresses, ...texts.flatMap((text) => text.match(link) ?? [])]),
      keys: distinct(texts.flatMap(keysIn)),
    };
  }

  Object.assign(globalThis, { fobNewAccount });
})();
