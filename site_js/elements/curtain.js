/**
 * Uncovers a chart from the left. A window slides right while its content slides left by as much,
 * so the compositor does all the work and nothing is painted again.
 */
export class Curtain {
  /** @type {Animation[]} */
  #moves = [];

  /** @param {HTMLElement} pane @param {number[]} lefts How far across each stop is, in percent. */
  constructor(pane, lefts) {
    this.layers = [pane, /** @type {HTMLElement} */ (pane.firstElementChild)];
    this.lefts = lefts;
  }

  /** @param {number} stop */
  rest(stop) {
    for (const move of this.#moves.splice(0)) move.cancel();
    this.layers.forEach((layer, k) => {
      layer.style.translate = shift(this.lefts[stop], k);
    });
  }

  /** @param {number} stop Where to start. @param {number} duration In milliseconds, to the end. */
  glide(stop, duration) {
    this.rest(stop);
    // The stops go in the easing, since the main thread would wake for each keyframe.
    const easing = `linear(${this.lefts.slice(stop).map((left) => left / 100)})`;
    this.#moves = this.layers.map((layer, k) => {
      return layer.animate({ translate: [shift(0, k), shift(100, k)] }, { duration, easing, fill: "forwards" });
    });
  }
}

/** @param {number} left @param {number} layer */
function shift(left, layer) {
  return `${layer ? 100 - left : left - 100}%`;
}
