// Links that open a player on a run and a step: ?play=ID&run=RUN&step=STEP. And ?at=ID, which opens any element.

import { nearest } from "../state/nearest.js";

export function linked() {
  const query = new URLSearchParams(location.search);
  return { id: query.get("play"), run: query.get("run"), step: query.get("step") ?? "" };
}

/** @param {string} id @param {string} run @param {string} label */
export function linkTo(id, run, label) {
  const step = Number.isNaN(asNumber(label)) ? label : String(asNumber(label));
  return `?${new URLSearchParams({ play: id, ...(run && { run }), step })}`;
}

/** The stop that `step` names, or is nearest to. @param {string[]} labels @param {string} step */
export function stopNamed(labels, step) {
  return labels.includes(step) ? labels.indexOf(step) : nearest(labels.map(asNumber), asNumber(step));
}

/** Open whatever hides `element`, and bring it into view. @param {Element} element */
export function uncover(element) {
  for (let cover = element.closest("details"); cover; cover = cover.parentElement?.closest("details") ?? null) {
    cover.open = true;
  }
  requestAnimationFrame(() => element.scrollIntoView({ block: "center" }));
}

export function resume() {
  const id = new URLSearchParams(location.search).get("at");
  const element = id && document.querySelector(`[data-id="${CSS.escape(id)}"]`);
  if (!element) return;
  uncover(element);
  // A reload should return to where the learner has scrolled since.
  history.replaceState(null, "", location.pathname);
}

/**
 * These links act when a page loads. Material's instant navigation loads nothing, but leaves a link with a target alone.
 * @param {MouseEvent} click
 */
export function loadInFull({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link && /^\?(play|at|case)=/.test(link.search)) link.target ||= "_self";
}

/** @param {string} label */
function asNumber(label) {
  return Number(label.replaceAll(",", "").replace("−", "-"));
}
