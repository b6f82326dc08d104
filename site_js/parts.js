// Lazy parts: rows of HTML that the build cut out of a page, fetched when they are first wanted.

// This script is served from assets/course/HASH/.
export const root = new URL("../../../", import.meta.url);

/** @type {Map<string, Promise<string[]>>} */
const fetched = new Map();

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(`assets/course/${name}-part.json`, root), {
    signal: AbortSignal.timeout(30000),
  });
  if (!response.ok) throw new Error(response.status === 404 ? "gone" : "failed");
  return response.json();
}

/**
 * The rows of a part. If the fetch fails, `status` offers a retry, and the promise waits for one that works.
 * @param {string} name @param {HTMLElement} status @returns {Promise<string[]>}
 */
export async function fetchPart(name, status) {
  const rows = fetched.get(name) ?? download(name);
  fetched.set(name, rows);
  status.querySelector(".ctc-retry")?.remove();
  status.ariaBusy = "true";
  const outcome = await rows.catch((/** @type {Error} */ error) => error);
  status.ariaBusy = null;
  if (!(outcome instanceof Error)) return outcome;
  fetched.delete(name);
  const isGone = outcome.message === "gone";
  const offer = Object.assign(document.createElement("span"), { className: "ctc-retry" });
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.append(isGone ? "Reload" : "Try again");
  offer.append(isGone ? "This page has been updated. " : "That did not load. ", button);
  status.replaceChildren(offer);
  await new Promise((resolve) => button.addEventListener("click", resolve));
  if (isGone) location.reload();
  return fetchPart(name, status);
}

/** Put a row on the page. Its links start from the site's root. @param {Element} place @param {string} row */
export function show(place, row) {
  place.innerHTML = row.replace(/(<(?:a|img) [^>]*?\b(?:href|src)=")(?![a-z]+:|[/?])/g, (link) => link + root.href);
}
