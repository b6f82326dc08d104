import { all, CourseElement, find, say, setReading, tapped } from "../dom.js";
import { fetchPart, show } from "../parts.js";
import { store } from "../progress.js";
import { nearest } from "../state/nearest.js";
import { linked } from "./links.js";

/** Shows the recorded row for its controls' positions. The last control changes fastest from row to row. */
export class Lookup extends CourseElement {
  form = find(this, ":scope > form", HTMLFormElement);
  status = find(this, ":scope > .ctc-status");
  place = find(this, ":scope > .ctc-shown");
  controls = all(this.form, "[data-names]").map((box, k) => ({
    names: /** @type {string[]} */ (JSON.parse(box.dataset.names ?? "")),
    spots: /** @type {number[] | null} */ (JSON.parse(box.dataset.spots ?? "null")),
    input: /** @type {HTMLInputElement | RadioNodeList} */ (this.form.elements.namedItem(`c${k}`)),
  }));
  mapped = this.controls.filter(({ spots }) => spots);
  #shown = Number(this.dataset.first);

  setUp() {
    this.on(this.form, "submit", (event) => event.preventDefault());
    this.on(this.form, "input", () => this.#update());
    this.on(this.form, "change", () => this.#remember());
    const plot = this.querySelector(":scope > .ctc-map .ctc-plot");
    if (plot) this.on(plot, "click", (tap) => this.#tap(tapped(plot, tap)));
    this.#restore();
    this.#update();
  }

  /** Go to the run that a link asks for, or else back to where the learner was. */
  #restore() {
    const { id, run } = linked();
    let row = JSON.parse(this.dataset.plays ?? "[]").indexOf(`${id} ${run}`);
    const isLinked = row >= 0;
    const kept = String(store.latest(this.key, "position")).split("\n");
    this.controls.toReversed().forEach(({ names, input }, k) => {
      const at = isLinked ? row % names.length : names.indexOf(kept.at(-1 - k) ?? "");
      if (at >= 0) input.value = String(at);
      row = Math.floor(row / names.length);
    });
  }

  /** @param {number[]} point */
  #tap(point) {
    this.mapped.forEach(({ spots, input }, axis) => {
      input.value = String(nearest(spots ?? [], point[axis]));
    });
    this.#update();
    this.#remember();
  }

  async #remember() {
    store.put(this.key, "position", this.controls.map(({ names, input }) => names[Number(input.value)]).join("\n"));
    store.finish(this.key);
    await this.#update();
    // A short row is read out whole; a chart is left for the reader to explore.
    // biome-ignore lint/performance/useDomNodeTextContent: table cells need their spacing, and hidden text must stay out
    const text = this.place.querySelector("svg:not(.ctc-ticks)") ? "" : this.place.innerText;
    say(find(this, ":scope > .ctc-unseen"), text && text.length < 400 ? text : "The figure below has changed.");
  }

  get #row() {
    return this.controls.reduce((row, { names, input }) => row * names.length + Number(input.value), 0);
  }

  async #update() {
    for (const { names, input } of this.controls) {
      if (input instanceof HTMLInputElement && input.type === "range") setReading(input, names[input.valueAsNumber]);
    }
    this.mapped.forEach(({ spots, input }, axis) => {
      find(this, ".ctc-pin").style[axis ? "bottom" : "left"] = `${spots?.[Number(input.value)]}%`;
    });
    // Until its row arrives, the old one is dimmed: it no longer matches the controls.
    this.place.inert = this.#row !== this.#shown;
    if (!this.place.inert) return;
    const rows = await fetchPart(this.dataset.src ?? "", this.status);
    if (this.#row !== this.#shown) show(this.place, rows[this.#row]);
    this.#shown = this.#row;
    this.place.inert = false;
  }
}
