// What the learner has written, and the other versions of it that an import brought or displaced.

/** @typedef {import("./store.js").Entry} Entry */

/** Text that lost its place to a later edit is kept under its key with this in front. */
export const EARLIER = "earlier ";

/** @param {string} key */
export const isText = (key) => /^text( |$)/.test(key);

/** The latest edit of each text stays in place, and any other wording is kept once beside it. @param {Entry[]} entries */
export function withOneText(entries) {
  const current = new Map(entries.filter(({ key }) => isText(key)).map((entry) => [entry.key, entry]));
  const seen = new Set();
  return entries.flatMap((entry) => {
    const key = entry.key.replace(new RegExp(`^${EARLIER}`), "");
    const latest = current.get(key);
    if (!latest || latest === entry) return [entry];
    const identity = JSON.stringify([key, entry.value]);
    if (seen.has(identity) || String(latest.value).startsWith(String(entry.value))) return [];
    seen.add(identity);
    return [{ ...entry, key: EARLIER + key }];
  });
}

/** `other` takes the place of `text`, which is kept beside it. @param {Entry[]} entries @param {Entry} text @param {Entry} other */
export function swapped(entries, text, other) {
  const rest = entries.filter(({ key, value }) => key !== other.key || value !== other.value);
  const displaced = rest.map((entry) => (entry.key === text.key ? { ...entry, key: other.key } : entry));
  return [...displaced, { at: Math.max(Date.now(), text.at + 1), key: text.key, value: other.value }];
}
