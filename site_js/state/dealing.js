// Which of the clinic's cases comes next.

import { callsIn } from "./rounds.js";

/** @typedef {import("./store.js").Entry} Entry */
/** @typedef {{id: string, kind: string, level: number, part: string}} Case */
/** @typedef {{at: number, right: boolean, kind: string}} Result */

/** How many cases must be right to earn levels 2 and 3. */
const EARNED_AT = [3, 8];
/** A kind rests for this many cases after it has been dealt. */
const REST = 3;

/** @param {string[]} rows The clinic's index. @returns {Case[]} */
export function casesIn(rows) {
  return rows.map((row) => row.split(" ")).map(([id, kind, level, part]) => ({ id, kind, level: Number(level), part }));
}

/** @param {Entry[]} entries @returns {Result[]} */
export function resultsIn(entries) {
  return callsIn(entries).map(({ at, key, value }) => {
    const [kind] = String(value).split(" ");
    return { at, right: key === "right", kind };
  });
}

/** @param {Result[]} results */
export function earnedLevel(results) {
  const right = results.filter((result) => result.right).length;
  return 1 + EARNED_AT.filter((needed) => right >= needed).length;
}

/**
 * An unseen case of `kind`, as near to `level` as there is. Once the kind is used up, the one seen longest ago.
 * @param {Case[]} cases @param {string} kind @param {number} level @param {string[]} seen IDs, oldest first.
 */
export function caseOf(cases, kind, level, seen) {
  const ofKind = cases.filter((each) => each.kind === kind);
  return least(ofKind, (each) => 3 * seen.lastIndexOf(each.id) + Math.abs(each.level - level) + Math.random());
}

/**
 * Kinds with a case left at this level come first, and among them those that the learner has had right least often.
 * Chance plays enough of a part that the next kind cannot be worked out from the last ones.
 * @param {Case[]} cases @param {number} level @param {Result[]} results @param {string[]} seen
 */
export function deal(cases, level, results, seen) {
  const offers = [...new Set(cases.map(({ kind }) => kind))].map((kind) => caseOf(cases, kind, level, seen));
  return least(offers, (offer) => {
    const isResting = results.slice(-REST).some(({ kind }) => kind === offer.kind);
    const mastery = results.filter(({ kind, right }) => kind === offer.kind && right).length;
    const unfit = 6 * Number(seen.includes(offer.id)) + 3 * Number(isResting) + Math.abs(offer.level - level);
    return unfit + Math.random() ** (1 / (1 + mastery) ** 2);
  });
}

/** @template T @param {T[]} items @param {(item: T) => number} cost */
function least(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}
