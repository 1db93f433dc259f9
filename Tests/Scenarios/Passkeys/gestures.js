// Runs the background script in a simulated browser that grants access to the tab late, as a busy Chromium can.
self.gestureOutcome = async (sources, { gestures, refusals }) => {
  const outcome = { asked: 0, badge: null };
  const event = (addListener = () => {}) => ({ addListener, removeListener() {} });
  let click, onMessage;
  const port = {
    onMessage: event((listener) => (onMessage = listener)),
    onDisconnect: event(),
    disconnect() {},
    postMessage({ id }) {
      outcome.asked++;
      setTimeout(onMessage, 0, { id, reply: '{"code": "123456"}' });
    },
  };
  self.chrome = {
    action: {
      onClicked: event((listener) => (click = listener)),
      setBadgeText: ({ text }) => (outcome.badge = text),
      setTitle() {},
    },
    commands: { onCommand: event() },
    runtime: { onConnect: event(), connectNative: () => port },
    scripting: { executeScript: async () => (refusals-- > 0 ? Promise.reject(new Error()) : [{ result: true }]) },
    tabs: { onUpdated: event(), onRemoved: event() },
  };
  const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const host = urlOf(sources.host);
  const tab = urlOf(sources.tab.replace("./host.js", host));
  await import(urlOf(sources.codes.replace("./host.js", host).replace("./tab.js", tab)));
  await Promise.all(Array.from({ length: gestures }, () => click({ id: 1, url: "https://example.org/" })));
  return outcome;
};
