// Asks the service worker to keep this page when it has loaded, and its parts once they cannot slow the first view.

import { root } from "../parts.js";

/** Milliseconds on a page after which the learner is taken to be reading it. */
const SETTLED = 10000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let isUsed = false;

const keep = () => registration?.active?.postMessage({ url: location.href, isUsed });

function use() {
  isUsed = true;
  keep();
}

async function start() {
  try {
    await navigator.serviceWorker.register(new URL("sw.js", root));
    registration = await navigator.serviceWorker.ready;
    keep();
  } catch {
    // Plain HTTP and some private windows have no service workers. The course still works online.
  }
}

if (document.querySelector("meta[name=ctc-offline]")) {
  addEventListener("load", start);
  // Each use asks again, in case the network failed the time before.
  for (const type of ["click", "change"]) addEventListener(type, use);
  if (!(/** @type {any} */ (navigator).connection?.saveData)) {
    setTimeout(use, SETTLED);
    document.addEventListener("visibilitychange", use);
  }
}
