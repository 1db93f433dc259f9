// Fetches a site's list of related origins for Fob, so that the request takes the browser's own way to the network.
// It runs in the extension's background script, or in a hidden web view.

/**
 * The caller's `connect-src` keeps every redirect on HTTPS. Nothing is cached, since the page may be a private one.
 * @type {(url: string) => Promise<{status?: number, type?: string | null, body?: string}>}
 */
async function fetchRelatedOrigins(url) {
  const sizeLimit = 256 << 10;
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), 8000);
  try {
    const response = await fetch(url, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal: stopper.signal,
    });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const decoder = new TextDecoder();
    let body = "";
    for (let part; !(part = await reader.read()).done; ) {
      body += decoder.decode(part.value, { stream: true });
      if (body.length > sizeLimit) return {};
    }
    return { status: response.status, type: response.headers.get("Content-Type"), body };
  } catch (_) {
    return {};
  } finally {
    clearTimeout(timer);
    stopper.abort();
  }
}

// A web view cannot inject a module, so this exports nothing.
Object.assign(globalThis, { fetchRelatedOrigins });
