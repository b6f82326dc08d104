// Joins two devices' work, so that neither loses any, and joining the same work again changes nothing.

/** @typedef {import("./store.js").Entry} Entry */
/** @typedef {import("./store.js").Work} Work */

import { callsIn } from "./rounds.js";
import { withOneText } from "./texts.js";

/** The same value under one of these is one piece of work, whenever and wherever it was done. */
const COUNTED_ONCE = ["done", "opened", "started", "played", "tried"];
/** A check's place in its round, which holds only among the calls that it was counted in. */
const PLACE = ["showing", "said"];

/** @param {Work} ours @param {Work} theirs @returns {Work} The lists that `theirs` changes. */
export function changesFrom(ours, theirs) {
  const joined = [...theirs].map(([id, entries]) => /** @type {const} */ ([id, merge(ours.get(id) ?? [], entries)]));
  return new Map(joined.filter(([id, entries]) => !isSame(entries, ours.get(id) ?? [])));
}

/** @param {Entry[]} ours @param {Entry[]} theirs */
export function merge(ours, theirs) {
  const calls = union(callsIn(ours), callsIn(theirs)).length;
  const placed = (/** @type {Entry[]} */ side) =>
    union(callsIn(side), []).length === calls ? side : side.filter(({ key }) => !PLACE.includes(key));
  return withOneText(union(placed(ours), placed(theirs)));
}

/** Oldest first. @param {Entry[]} ours @param {Entry[]} theirs */
function union(ours, theirs) {
  const seen = new Set();
  const fresh = [...ours, ...theirs].filter(({ at, key, value }) => {
    const identity = JSON.stringify([COUNTED_ONCE.includes(key) || at, key, value]);
    return !seen.has(identity) && seen.add(identity);
  });
  return fresh.sort((a, b) => a.at - b.at);
}

/** @param {Entry[]} a @param {Entry[]} b */
function isSame(a, b) {
  const same = (/** @type {Entry} */ x, /** @type {Entry} */ y) =>
    x.at === y.at && x.key === y.key && x.value === y.value;
  return a.length === b.length && a.every((entry, k) => same(entry, b[k]));
}
