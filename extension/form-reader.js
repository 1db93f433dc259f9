// Reads a page's inputs and the text around them, through shadow roots and the frames of its own origin.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */
  /** @typedef {Input[]} Field One input, or the boxes of a split field. */

  const shared = /** @type {Record<string, any>} */ (globalThis);
  const { normalized, words } = shared.fobWords;

  /** @type {(element: any) => ShadowRoot | null} Each browser has its own way into a closed root. */
  function shadowOf(element) {
    const { localName, shadowRoot } = element;
    // Chromium's way is too slow to try on every element.
    const isLikelyHost = localName.includes("-") || (localName === "div" && !element.firstElementChild);
    if (shadowRoot || !isLikelyHost || !("offsetWidth" in element)) return shadowRoot;
    return element.openOrClosedShadowRoot ?? shared.chrome?.dom?.openOrClosedShadowRoot(element);
  }

  /** @type {(node: any) => Element | undefined} */
  const parentOf = (node) => node.parentElement ?? node.parentNode?.host;

  /** @type {(node: Element) => Element[]} The nearest comes first. */
  function ancestorsOf(node) {
    const ancestors = [];
    for (let each = parentOf(node); each; each = parentOf(each)) ancestors.push(each);
    return ancestors;
  }

  const nearElementLimit = 400;

  /** @type {(input: Input) => Element[]} A larger ancestor says little about one field, and is slow to read. */
  function nearAncestorsOf(input) {
    const ancestors = ancestorsOf(input);
    const end = ancestors.findIndex((ancestor) => ancestor.getElementsByTagName("*")[nearElementLimit]);
    return end < 0 ? ancestors : ancestors.slice(0, end);
  }

  /** @type {(element: any) => boolean} */
  const isRendered = (element) => element.checkVisibility({ visibilityProperty: true });

  /** @type {(root: Document | ShadowRoot) => any[]} A frame of another origin has no contentDocument. */
  const elementsIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((/** @type {any} */ element) => {
      const inner = element.contentDocument ? isRendered(element) && element.contentDocument : shadowOf(element);
      return inner ? [element, ...elementsIn(inner)] : element;
    });

  /** @type {(input: Input) => boolean} */
  const hasFocus = (input) => /** @type {Document} */ (input.getRootNode()).activeElement === input;

  /** @type {(input: Input) => boolean} */
  const isMarkedOneTime = (input) => /one-time-code/i.test(input.getAttribute("autocomplete") ?? "");

  /** @type {(input: any) => boolean} Some widgets draw boxes of their own, over an input that cannot be seen. */
  function isInView(input) {
    const { width, right, bottom } = input.getBoundingClientRect();
    const view = input.ownerDocument.defaultView;
    if (!view?.innerWidth || !isRendered(input) || input.closest("[inert]")) return false;
    if (right + view.scrollX <= 0 || bottom + view.scrollY <= 0) return false;
    if (hasFocus(input)) return true;
    const isTrap = input.tabIndex < 0 && input.closest("[aria-hidden=true]");
    return width > 8 && !isTrap && (isMarkedOneTime(input) || input.checkVisibility({ opacityProperty: true }));
  }

  /** @type {Map<Input, HTMLLabelElement[]>} An input's own `labels` would search the whole page each time. */
  let tiedLabels = new Map();

  /** @returns {Input[]} The inputs that a code could be typed into. The other functions are for these. */
  function readInputs() {
    const elements = elementsIn(document);
    const named = (/** @type {string} */ name) => elements.filter(({ localName }) => localName === name);
    tiedLabels = new Map();
    for (const label of named("label")) {
      tiedLabels.set(label.control, [...(tiedLabels.get(label.control) ?? []), label]);
    }
    return named("input").filter((input) => /^(text|tel|number|password)$/.test(input.type) && isInView(input));
  }

  const controlsAndMargins = "a, button, summary, select, nav, footer, [role=button], [role=link], [role=tab]";
  const textInputs = "input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button])";

  /** @type {(node: any, field: Field) => string} Links, buttons and other fields are about something else. */
  function textIn(node, field) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(controlsAndMargins)) return "";
    if (node.localName === "label" && node.control && !field.includes(node.control)) return "";
    const isOtherFields = node.querySelector(textInputs) && !ancestorsOf(field[0]).includes(node);
    if (isOtherFields) return "";
    const { display } = getComputedStyle(node);
    if (display === "none") return "";
    const children = [...(shadowOf(node)?.childNodes ?? []), ...node.childNodes];
    const text = children.map((child) => textIn(child, field)).join("");
    return display === "inline" && node.localName !== "br" ? text : `\n${text}\n`;
  }

  /** @type {(elements: Element[], names: string[]) => string[]} */
  const attributesOf = (elements, names) =>
    elements.flatMap((element) => names.map((name) => element.getAttribute(name) ?? ""));

  /** @type {(input: Input) => Element[]} A web component has the attributes that its input would have. */
  const withHost = (input) => [input, /** @type {ShadowRoot} */ (input.getRootNode()).host].filter(Boolean);

  /** @type {(field: Field, others: Input[]) => string[]} What the user reads as the field's name. */
  function labelsOf(field, others) {
    const [input] = field;
    const root = /** @type {Document} */ (input.getRootNode());
    const ids = input.getAttribute("aria-labelledby")?.split(" ") ?? [];
    const elements = [...(tiedLabels.get(input) ?? []), ...ids.map((id) => root.getElementById(id))];
    const texts = elements.map((element) => element?.textContent ?? "");
    if (elements.length === 0) {
      // Many labels are not tied to their field. They are the only short text in a wrapper that holds no other field.
      const holdsOther = (/** @type {Element} */ wrapper) => others.some((other) => wrapper.contains(other));
      const wrappers = nearAncestorsOf(input).slice(0, 4).filter((wrapper) => !holdsOther(wrapper));
      const text = wrappers.map((wrapper) => textIn(wrapper, field).trim()).find(Boolean) ?? "";
      if (text.length < 40 && !/\n|\.$/.test(text)) texts.push(text);
    }
    texts.push(...attributesOf(withHost(input), ["aria-label", "label", "placeholder", "title"]));
    return texts
      .filter((text) => !/^\w+_\w+$/.test(text)) // Some pages repeat the field's name in code here.
      .map((text) => normalized(text))
      .filter((text) => /\p{L}{2}|[^ -~]/u.test(text.replace(/\bx+\b/g, "")));
  }

  /** @type {(input: Input) => string[]} What the page's code calls the field. */
  const namesOf = (input) =>
    attributesOf(withHost(input), ["name", "id", "formcontrolname", "ng-model", "data-testid"])
      .map(normalized)
      .filter(Boolean);

  /** @type {(input: Input) => string} A quick summary, for a field that is only a neighbor. */
  function ownWordsOf(input) {
    const attributes = attributesOf([input], ["type", "name", "id", "autocomplete", "placeholder", "aria-label"]);
    return normalized([...attributes, tiedLabels.get(input)?.[0].textContent].join(" "));
  }

  /** @type {(field: Field) => string[][]} The sentences around a field, in ever wider circles. */
  function surroundingsOf(field) {
    const texts = [];
    for (const ancestor of nearAncestorsOf(field[0])) {
      const text = textIn(ancestor, field);
      if (text.replace(/\s+/g, " ").length > 1200) break;
      texts.push(text);
      if (ancestor.matches("dialog, [role=dialog], body")) break;
    }
    // A form's address, such as /2fa/verify, is in English even if the page is not.
    const address = field[0].form?.getAttribute("action")?.replace(/[?#].*/, "") ?? "";
    const purpose = address.split("/").filter((part) => words.secondFactor.test(normalized(part)));
    return [...texts, [field[0].ownerDocument.title, ...purpose].join("\n")].map((text) =>
      text
        .split(/\n|(?<=[.?!])\s|(?<=[。？])/)
        .filter((sentence) => !/[?？]\s*$/.test(sentence))
        .map(normalized)
        .filter((sentence) => sentence && !words.aside.test(sentence)),
    );
  }

  /** @type {(input: Input) => boolean} A captcha may be called a verification code, but it has a picture. */
  function isBesideCaptcha(input) {
    const place = input.getBoundingClientRect();
    const pictures = nearAncestorsOf(input).slice(0, 3).pop()?.querySelectorAll("img, canvas") ?? [];
    return Array.from(pictures).some((picture) => {
      const { width, height, top, bottom } = picture.getBoundingClientRect();
      const isStripInRow = width >= 60 && width > 1.8 * height && top < place.bottom && bottom > place.top;
      return isStripInRow || /captcha/i.test(attributesOf([picture], ["id", "class", "alt", "src"]).join());
    });
  }

  /** @type {(input: Input) => boolean} An authenticator's code is never sent, nor sent again. */
  const isBesideSendButton = (input) =>
    nearAncestorsOf(input)
      .slice(0, 3)
      .filter((ancestor, depth) => depth === 0 || ancestor.querySelectorAll(textInputs).length === 1)
      .flatMap((ancestor) => Array.from(ancestor.querySelectorAll("button, a")))
      .some((button) => isRendered(button) && words.sendButton.test(normalized(button.textContent ?? "")));

  Object.assign(globalThis, {
    fobForms: {
      ancestorsOf,
      elementsIn,
      hasFocus,
      isBesideCaptcha,
      isBesideSendButton,
      isMarkedOneTime,
      labelsOf,
      namesOf,
      ownWordsOf,
      readInputs,
      surroundingsOf,
    },
  });
})();
