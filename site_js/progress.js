// The one store that every element shares, kept in step with other tabs.

import { root } from "./parts.js";
import { Store } from "./state/store.js";

let warned = false;

/** @param {string} cause */
function warn(cause) {
  if (warned) return;
  warned = true;
  const notice = Object.assign(document.createElement("div"), { className: "ctc-notice", role: "alert" });
  const close = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => notice.remove() });
  notice.append(`Your progress is not being kept: ${cause}. The lesson still works.`, close);
  document.body.append(notice);
}

export const store = new Store(() => localStorage, root.pathname, warn);

// Another tab wrote, or this page came back from the history cache.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => store.changed());
