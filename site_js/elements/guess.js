import { find, say, setReading, tapped } from "../dom.js";
import { store } from "../progress.js";
import { nearest } from "../state/nearest.js";

/** @param {string} id @param {string} run */
export function markIn(id, run) {
  const mark = store.latest(id, `mark ${run}`);
  return mark === undefined ? undefined : Number(mark);
}

/** Not by toLocaleString, whose first call would hold up the first mark. @param {number} value */
export function written(value) {
  const digits = String(Number(value.toPrecision(6))).replace("-", "−");
  return digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** The mark that a learner makes on a player's chart, by tap or slider, before its run plays. */
export class Guess {
  /** @param {import("./player.js").Player} player @param {HTMLElement} slider */
  constructor(player, slider) {
    this.player = player;
    this.settings = slider.dataset;
    this.input = find(slider, "input", HTMLInputElement);
    this.line = find(player, ".ctc-mark");
    /** Each stop's value, and its place on the axis in percent. @type {[number, number][]} */
    const stops = JSON.parse(slider.dataset.stops ?? "");
    this.values = stops.map(([value]) => value);
    this.places = stops.map(([, place]) => place);

    const plot = /** @type {HTMLElement} */ (this.line.parentElement);
    const axis = this.settings.on === "x" ? 0 : 1;
    player.on(plot, "click", (tap) => this.#mark(nearest(this.places, tapped(plot, tap)[axis])));
    // A tap on the handle moves nothing, but it is a mark too. By touch it brings no click.
    for (const type of ["input", "pointerup", "click"]) {
      player.on(this.input, type, () => this.#mark(this.input.valueAsNumber));
    }
  }

  get mark() {
    return markIn(this.player.key, this.player.run);
  }

  get isFixed() {
    return this.mark !== undefined && store.values(this.player.key, "started").includes(this.player.run);
  }

  get outcome() {
    const { mark, settings } = this;
    const marked = mark === undefined ? "" : `You marked ${written(mark)}${settings.unit}. `;
    return `${marked}The run gave ${settings.truth}.`;
  }

  render() {
    const { mark } = this;
    this.input.disabled = this.isFixed;
    if (mark === undefined) {
      this.input.ariaValueText = "not marked yet";
      return;
    }
    const stop = nearest(this.values, mark);
    const reading = written(mark) + this.settings.unit;
    this.input.valueAsNumber = stop;
    setReading(this.input, reading);
    say(find(this.line, "span"), `Your mark ${reading}`);
    this.line.hidden = false;
    this.line.style.setProperty("--at", `${this.places[stop]}%`);
    this.line.toggleAttribute("data-far", this.places[stop] > (this.settings.on === "x" ? 50 : 88));
  }

  /** @param {number} stop */
  #mark(stop) {
    if (!this.isFixed) store.put(this.player.key, `mark ${this.player.run}`, this.values[stop]);
  }
}
