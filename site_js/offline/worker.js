// The service worker. The build writes the deployment's edition above it, so each deployment installs it afresh.

import { Copy, isNamedByContent } from "./copy.js";

// TypeScript cannot load a worker's types beside a page's.
const worker = /** @type {any} */ (self);
const copy = new Copy(worker.registration.scope);
/** How long a kept page waits for a slow network, in milliseconds. */
const PATIENCE = 4000;

/** If this fails, the browser tries again at the next visit, and until then the old copy stands. */
async function catchUp() {
  if (!(await copy.paths()).length) return;
  const inventory = await copy.inventory();
  if (inventory.edition !== worker.edition) throw new Error("changing");
  await copy.update(inventory, await copy.isSaved());
}

/** @param {any} event @param {string} path */
async function keptFirst(event, path) {
  const kept = await copy.match(path);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(copy.put(path, response.clone()));
  return response;
}

/** @param {Request} request @param {string} path */
async function networkFirst(request, path) {
  const isPage = request.mode === "navigate";
  // Hosts let a browser reuse a page for minutes without asking, and by then its parts may have gone.
  const fresh = fetch(request, isPage ? { cache: "no-cache" } : {}).catch(() => undefined);
  const kept = await copy.match(path);
  if (!kept) return (await fresh) ?? (isPage ? apology() : Response.error());
  const response = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  return response?.status < 500 ? response : kept;
}

async function apology() {
  const pages = (await copy.paths()).filter((path) => /(^|\/|\.html)$/.test(path));
  const links = pages.map((path) => `<p><a href="${copy.root + path}">${path || "Home"}</a>`);
  const html = `<!doctype html><html lang=en><meta name=viewport content="width=device-width"><title>Offline</title>
<body style="font:1.1em system-ui"><h1>You are offline</h1><p>That page is not kept on this device. These are:`;
  return new Response(html + links.join(""), { status: 503, headers: { "content-type": "text/html" } });
}

/** @type {Record<string, (event: any) => unknown>} */
const listeners = {
  install: (event) => event.waitUntil(catchUp().then(() => worker.skipWaiting())),
  activate: (event) => event.waitUntil(worker.clients.claim()),
  message: (event) => event.waitUntil(copy.visit(copy.pathOf(event.data.url), event.data.isUsed).catch(() => {})),
  fetch(event) {
    const { url, method } = event.request;
    if (method !== "GET" || !url.startsWith(copy.root)) return;
    const path = copy.pathOf(url);
    event.respondWith(isNamedByContent(path) ? keptFirst(event, path) : networkFirst(event.request, path));
  },
};
for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener);
