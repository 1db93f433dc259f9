// Puts the offer of the vault's passkeys beside a field, in the page's isolated world.
// The names are in a frame of the extension's own origin, which gets them straight from the background script. The
// frame has one size whatever it shows, so a page that measures it learns nothing.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */
  /** @typedef {(message: Loose, onReply: (reply: string) => void) => () => void} Send */

  /** @type {Loose} */
  const globals = globalThis;
  const { runtime } = globals.chrome;
  const size = { width: 360, height: 84 };
  const gap = 6;
  /** With less room than this below a field, the browser may open its own popup above it. */
  const browserPopupHeight = 160;
  const frameStyle = `all: initial; position: fixed; width: ${size.width}px; max-width: 100vw;
    height: ${size.height}px; border-radius: 12px; color-scheme: light dark; background: Canvas;
    box-shadow: 0 0 0 1px #8886, 0 2px 10px #0004`;

  /** @type {(x: number, y: number, host: Element) => boolean} */
  const coversControl = (x, y, host) =>
    [0.05, 0.25, 0.5, 0.95]
      .flatMap((across) => [0.3, 0.8].map((down) => [x + size.width * across, y + size.height * down]))
      .flatMap(([pointX, pointY]) => document.elementsFromPoint(pointX, pointY))
      .some((element) => element !== host && element.matches("a[href], button, input, select, textarea"));

  /** @type {(field: Element, host: Element) => number[]} A place where the browser's own popup will not be. */
  function placeBeside(field, host) {
    const { left, right, top, bottom } = field.getBoundingClientRect();
    const { width, height } = /** @type {VisualViewport} */ (window.visualViewport);
    const isPopupBelow = height - bottom >= Math.min(top, browserPopupHeight);
    const level = Math.max(0, isPopupBelow ? bottom - size.height : top);
    const start = Math.max(0, Math.min(left, width - size.width));
    const [above, below] = [[start, top - gap - size.height], [start, bottom + gap]];
    const places = [[right + gap, level], isPopupBelow ? above : below, [left - gap - size.width, level]].filter(
      ([x, y]) => x >= 0 && y >= 0 && x + Math.min(size.width, width) <= width && y + size.height <= height,
    );
    return places.find(([x, y]) => !coversControl(x, y, host)) || places[0] || (isPopupBelow ? below : above);
  }

  /** @type {(field: Element, token: string) => {host: HTMLElement, frame: HTMLIFrameElement}} */
  function insertFrame(field, token) {
    const host = document.createElement("div");
    host.style.cssText = "display: contents !important";
    const frame = document.createElement("iframe");
    Object.assign(frame, { src: runtime.getURL(`offer.html#${token}`), title: "Passkeys in Fob", tabIndex: -1 });
    frame.style.cssText = frameStyle;
    // A popover is drawn above the whole page. It still has to be inside a modal dialog, or it would be inert.
    frame.setAttribute("popover", "manual");
    host.attachShadow({ mode: "closed" }).append(frame);
    let parent = /** @type {any} */ (field);
    while (parent !== document.documentElement && !parent.matches("dialog:modal")) {
      parent = parent.assignedSlot || parent.parentElement || parent.getRootNode().host;
    }
    parent.append(host);
    /** @type {Loose} */ (frame).showPopover();
    return { host, frame };
  }

  /**
   * Offers passkeys for a conditional request, until the user signs in or the returned function is called.
   * @type {(request: string, send: Send, finish: (reply: string) => void) => () => void}
   */
  globals.fobOfferPasskeys = (request, send, finish) => {
    /** Ties the frame's messages to this request. */
    const token = crypto.randomUUID();
    /** @type {ReturnType<typeof insertFrame> | undefined} */
    let shown;
    let lastLayout = "";
    let cancelCheck = () => {};
    /** @type {(() => void) | undefined} */
    let cancelSignIn;

    /** @param {HTMLElement} field */
    function follow(field) {
      const layout = JSON.stringify([field.getBoundingClientRect(), window.innerWidth, window.innerHeight]);
      if (!shown || layout === lastLayout) return;
      lastLayout = layout;
      const [x, y] = placeBeside(field, shown.host);
      Object.assign(shown.frame.style, { left: `${x}px`, top: `${y}px` });
    }

    /** @param {HTMLElement} field */
    function show(field) {
      // The user may have turned Fob off since the request began.
      cancelCheck = send({ request }, (reply) => {
        if (!JSON.parse(reply).isAutofill || !field.isConnected) return;
        shown = insertFrame(field, token);
        lastLayout = "";
        follow(field);
      });
    }

    function hide() {
      cancelCheck();
      if (shown) shown.host.remove();
      shown = undefined;
    }

    /** @param {string} choice */
    function signIn(choice) {
      if (cancelSignIn) return;
      cancelSignIn = send({ request, choice }, (reply) => {
        cancelSignIn = undefined;
        // After any other reply the request stays pending, and the user can choose again.
        const { credential, useBrowser } = JSON.parse(reply);
        if (credential) finish(reply);
        else if (useBrowser) watch.dismiss();
      });
    }

    /** @type {(message: Loose, sender: Loose, respond: (answer?: Loose) => void) => void} */
    function onFrameMessage(message, _, respond) {
      if (message.token !== token) return;
      respond({ origin: window.origin, request });
      if (message.verb === "choose") signIn(message.choice);
      if (message.verb === "dismiss") watch.dismiss();
    }

    const offer = {
      show,
      follow,
      hide,
      // Firefox does not move the focus while it handles the key.
      focus: () => setTimeout(() => shown && shown.frame.focus()),
      isElement: (/** @type {Element} */ element) => Boolean(shown && element === shown.host),
      // The Down key belongs to the browser's own popup.
      keys: ["ArrowRight"],
    };
    const watch = globals.fobWatchFields(offer, () => finish('{"error": {"name": "AbortError", "message": ""}}'));
    runtime.onMessage.addListener(onFrameMessage);
    return () => {
      watch.stop();
      runtime.onMessage.removeListener(onFrameMessage);
      if (cancelSignIn) cancelSignIn();
    };
  };
})();
