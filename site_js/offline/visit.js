// Asks the service worker to keep this page when it has loaded, and its parts once the learner uses it.

import { root } from "../parts.js";

/** @param {boolean} isUsed */
async function keep(isUsed) {
  try {
    await navigator.serviceWorker.register(new URL("sw.js", root));
    (await navigator.serviceWorker.ready).active?.postMessage({ url: location.href, isUsed });
  } catch {
    // Plain HTTP and some private windows have no service workers. The course still works online.
  }
}

if (document.querySelector("meta[name=ctc-offline]")) {
  addEventListener("load", () => keep(false));
  // Each use asks again, in case the network failed the time before.
  for (const type of ["click", "change"]) addEventListener(type, () => keep(true));
}
