// What a request may wait for: its page to be shown, or the focus on a field that asks for a passkey.
// This runs in a bridge's isolated world, in the extension and in a web view. It never learns what the vault holds, so
// nothing that it does to the page can depend on that.
(function () {
  "use strict";

  /**
   * What shows the vault's passkeys at a field.
   * @typedef {object} Offer
   * @property {(field: HTMLElement) => void} show
   * @property {(field: HTMLElement) => void} follow Keeps the offer at the field, which may have moved.
   * @property {() => void} hide
   * @property {() => void} focus
   * @property {(element: Element | null) => boolean} isElement Whether this element of the page is the offer.
   * @property {string[]} keys The keys that move the focus from the field to the offer.
   */

  /** @type {Record<string, any>} */
  const globals = globalThis;
  if (Object.getOwnPropertyDescriptor(globals, "fobWatchFields")) return;

  /** @type {WeakMap<object, number>} The time at which each request stops waiting to be shown. */
  const deadlines = new WeakMap();

  /** @type {(request: object, seconds: number, retry: () => void, giveUp: () => void) => () => void} */
  function fobWaitUntilShown(request, seconds, retry, giveUp) {
    const deadline = deadlines.get(request) || Date.now() + seconds * 1000;
    deadlines.set(request, deadline);
    // No event comes if the page thinks that it is visible, as it can in a minimized window.
    const timer = setInterval(check, 1000);
    function check() {
      const isLate = Date.now() > deadline;
      if (document.hidden && !isLate) return;
      stop();
      if (isLate) giveUp();
      else retry();
    }
    function stop() {
      clearInterval(timer);
      window.removeEventListener("visibilitychange", check, true);
    }
    window.addEventListener("visibilitychange", check, true);
    return stop;
  }

  function focusedElement() {
    let element = document.activeElement;
    while (element && element.shadowRoot && element.shadowRoot.activeElement) {
      element = element.shadowRoot.activeElement;
    }
    return element;
  }

  /** @type {(element: any) => boolean} */
  const asksForPasskey = (element) =>
    (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) &&
    element.matches('[autocomplete~="webauthn" i]:read-write');

  /** Ends the watch that is under way, because two offers would cover each other. */
  let replace = () => {};

  /**
   * Shows the offer while a field that asks for a passkey has the focus.
   * @param {Offer} offer
   * @param {() => void} onReplaced Called if a later request takes the fields over. It must call `stop`.
   */
  function fobWatchFields(offer, onReplaced) {
    /** @type {any} The field that has the offer. */
    let field = null;
    /** @type {Element | null} The field at which the user has closed the offer, or has begun to type. */
    let dismissed = null;
    let timer = 0;

    function hide() {
      if (field) offer.hide();
      field = null;
    }

    function update() {
      const focused = focusedElement();
      if (!offer.isElement(focused)) {
        if (focused !== dismissed) dismissed = null;
        if (focused !== field || dismissed) hide();
        if (!field && !dismissed && asksForPasskey(focused) && document.hasFocus()) {
          field = focused;
          offer.show(field);
        }
      }
      if (!field) return;
      offer.follow(field);
      // No event reports that a field has moved, or has been removed.
      updateAfter(250);
    }

    /** @param {number} milliseconds */
    function updateAfter(milliseconds) {
      clearTimeout(timer);
      timer = setTimeout(update, milliseconds);
    }

    /** @type {(event: KeyboardEvent) => void} */
    function onKey(event) {
      const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!field || hasModifier || event.isComposing) return;
      // An email field does not tell where its caret is.
      const isAtEnd = field.selectionStart === null || field.selectionStart === field.value.length;
      if (offer.keys.includes(event.key) && isAtEnd) {
        event.preventDefault();
        offer.focus();
      } else if (["Escape", "ArrowLeft", "Home"].includes(event.key)) {
        dismissed = field;
      }
    }

    /** @type {(event: any) => void} */
    function onEvent(event) {
      if (!event.isTrusted) return;
      const target = event.composedPath()[0];
      if (event.type === "keydown") onKey(event);
      if (event.type === "click" && target === dismissed) dismissed = null;
      // A browser that fills in a saved name gives no type of input.
      if (event.type === "input" && event.inputType) dismissed = target.value ? target : null;
      if (event.type === "scroll" && field) offer.follow(field);
      // The focus takes a moment to arrive in the offer, which is in another process.
      else updateAfter(event.type === "focusout" ? 150 : 0);
    }

    const types = ["focus", "focusin", "focusout", "click", "keydown", "input", "scroll", "resize"];
    replace();
    replace = onReplaced;
    for (const type of types) window.addEventListener(type, onEvent, true);
    updateAfter(0);
    return {
      /** Closes the offer until the user clicks in the field, or comes back to it. */
      dismiss() {
        if (field) field.focus();
        dismissed = field;
        hide();
      },
      /** Notes that the offer has closed by itself, so that the next event shows it again. */
      noteClosed() {
        field = null;
      },
      stop() {
        for (const type of types) window.removeEventListener(type, onEvent, true);
        clearTimeout(timer);
        hide();
      },
    };
  }

  Object.defineProperties(globals, {
    fobWaitUntilShown: { value: fobWaitUntilShown },
    fobWatchFields: { value: fobWatchFields },
  });
})();
