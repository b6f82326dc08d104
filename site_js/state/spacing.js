// When a topic is due again, and which of several comes first.

/** @typedef {{at: number, right: boolean}} Call */

const DAY = 864e5;
/** The days to wait at each strength. */
const WAITS = [0, 1, 3, 7, 16, 35];
/** A wait of a day is over by the same evening hour, or a little before it. */
const SLACK = DAY / 6;

/**
 * A miss makes a topic due at once. A right answer lengthens the wait, but only if the topic was due.
 * @param {Call[]} calls One or more.
 */
export function standing(calls) {
  let [strength, due] = [1, 0];
  for (const { at, right } of calls.toSorted((a, b) => a.at - b.at)) {
    if (right && at < due) continue;
    strength = right ? Math.min(strength + 1, WAITS.length - 1) : 0;
    due = at + WAITS[strength] * DAY - SLACK;
  }
  return { strength, due, last: Math.max(...calls.map(({ at }) => at)) };
}

/**
 * The topics that the learner has met: those that are due, weakest first, and then the rest.
 * Among equals, the one left longest comes first.
 * @template {{calls: Call[]}} T
 * @param {T[]} topics @param {number} now
 */
export function queue(topics, now) {
  return topics
    .filter(({ calls }) => calls.length)
    .map((topic) => ({ ...topic, ...standing(topic.calls) }))
    .map((topic) => ({ ...topic, isDue: topic.due <= now }))
    .sort((a, b) => Number(b.isDue) - Number(a.isDue) || (a.isDue && a.strength - b.strength) || a.last - b.last);
}
