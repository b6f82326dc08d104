// What a learner's work amounts to. It is matched to the course by ID alone, so lessons can change under it.

import { callsIn } from "./rounds.js";

/** @typedef {import("./store.js").Work} Work */
/** A page as site/progress.py outlines it. @typedef {{url: string, title: string, ids: string[], checks?: string[]}} Place */

/** A lesson is done when its checks are passed or, if it has none, when all of it is. @param {Place} lesson @param {Work} work */
export function standingIn({ ids, checks = [] }, work) {
  const isDone = (/** @type {string} */ id) => work.get(id)?.some(({ key }) => key === "done");
  const owed = checks.length ? checks : ids;
  const calls = checks.flatMap((id) => callsIn(work.get(id) ?? []));
  return {
    isStarted: ids.some((id) => work.get(id)?.length),
    isDone: owed.length > 0 && owed.every(isDone),
    steps: ids.filter(isDone).length,
    passed: checks.filter(isDone).length,
    called: calls.length,
    right: calls.filter(({ key }) => key === "right").length,
  };
}

/**
 * The element last worked on or, if its lesson is done, the next lesson that is not. Only lessons have `checks`.
 * @param {Place[]} places @param {Work} work @returns {{place: Place, id?: string} | undefined}
 */
export function nextStep(places, work) {
  const touched = places.flatMap((place) =>
    place.ids.flatMap((id) => (work.get(id) ?? []).slice(-1).map(({ at }) => ({ place, id, at }))),
  );
  const last = touched.sort((a, b) => a.at - b.at).at(-1);
  if (!last?.place.checks || !standingIn(last.place, work).isDone) return last;
  const at = places.indexOf(last.place);
  const isOwed = (/** @type {Place} */ place) => place.checks && !standingIn(place, work).isDone;
  const place = [...places.slice(at), ...places.slice(0, at)].find(isOwed) ?? places.find(({ checks }) => !checks);
  return place && { place };
}

/** Cases right and called for each kind of fault, weakest first. @param {Work} work */
export function clinicResults(work) {
  const kinds = Map.groupBy(callsIn(work.get("clinic") ?? []), ({ value }) => String(value).split(" ")[0]);
  return [...kinds]
    .map(([kind, calls]) => ({ kind, called: calls.length, right: calls.filter(({ key }) => key === "right").length }))
    .sort((a, b) => a.right / a.called - b.right / b.called);
}
