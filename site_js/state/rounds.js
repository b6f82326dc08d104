// How a check's answers fall into rounds, and which case comes next.

/** @typedef {import("./store.js").Entry} Entry */

/** @param {Entry[]} entries */
export function callsIn(entries) {
  return entries.filter(({ key }) => key === "right" || key === "wrong");
}

/**
 * The round that holds the learner's case number `turn`, counted from 0.
 * @param {Entry[]} calls @param {number} turn @param {number} draw
 */
export function roundAt(calls, turn, draw) {
  const place = turn % draw;
  const round = calls.slice(turn - place, turn + 1);
  return { place, called: round.length, right: round.filter(({ key }) => key === "right").length };
}

/**
 * An unseen case at random or, once all have been seen, the one seen longest ago.
 * @param {string[]} cases @param {string[]} seen Oldest first.
 */
export function leastSeen(cases, seen) {
  const unseen = cases.filter((key) => !seen.includes(key));
  if (unseen.length) return unseen[Math.floor(Math.random() * unseen.length)];
  return cases.toSorted((a, b) => seen.lastIndexOf(a) - seen.lastIndexOf(b))[0];
}
