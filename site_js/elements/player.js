import { all, CourseElement, find, say, setReading } from "../dom.js";
import { fetchPart, show } from "../parts.js";
import { store } from "../progress.js";
import { Curtain } from "./curtain.js";
import { Guess } from "./guess.js";
import { linked, linkTo, stopNamed, uncover } from "./links.js";

const SPEEDS = [1, 2, 4, 0.5];
// Milliseconds between read-outs. Each costs a whole frame of layout and paint, while the curve glides for free.
const [TICK, CALM_TICK] = [200, 500];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Replays a run: uncovers its chart, and shows the frame and the readings that the build made for each stop. */
export class Player extends CourseElement {
  run = this.dataset.run ?? "";
  /** @type {{labels: string[], lefts?: number[], readings?: string[][]}} */
  timeline = JSON.parse(this.dataset.timeline ?? "");
  last = this.timeline.labels.length - 1;
  panel = find(this, ":scope > .ctc-live");
  status = find(this.panel, ".ctc-status");
  clock = find(this.panel, "[name=clock]", HTMLInputElement);
  button = find(this.panel, "[name=play]");
  readings = all(this, "[data-reading]");
  /** @type {HTMLElement | null} */
  frame = this.querySelector(".ctc-frame");
  curtain = this.timeline.lefts && new Curtain(find(this, ":scope > .ctc-chart .ctc-window"), this.timeline.lefts);
  /** @type {Guess | undefined} */
  guess;

  #stop = 0;
  #speed = 1;
  #timer = 0;
  #isLinked = false;
  // Nothing is drawn for a player that nobody can see.
  #sight = new IntersectionObserver((sightings) => sightings.at(-1)?.isIntersecting || this.#pause());

  setUp() {
    const slider = this.panel.querySelector(".ctc-guess");
    if (slider instanceof HTMLElement) this.guess = new Guess(this, slider);
    this.on(this.panel, "click", ({ target }) => {
      if (target.name === "play") this.#timer ? this.#pause() : this.#play();
      if (target.name === "back") this.#seek(this.#stop - 1);
      if (target.name === "forward") this.#seek(this.#stop + 1);
      if (target.name === "speed") this.#changeSpeed(target);
    });
    this.on(this.clock, "input", () => this.#seek(this.clock.valueAsNumber));
    this.on(document, "visibilitychange", () => this.#pause());

    const link = linked();
    this.#isLinked = link.id === this.key && (link.run ?? this.run) === this.run;
    if (this.#isLinked) uncover(this);
    const stop = this.#isLinked ? stopNamed(this.timeline.labels, link.step) : this.#isPlayed ? this.last : 0;
    this.#draw(stop);
    this.#rest();
    if (stop) this.#drawFrame();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#pause();
  }

  render() {
    this.guess?.render();
    const awaitsMark = Boolean(this.guess) && this.guess?.mark === undefined && !this.#isLinked && !this.#isPlayed;
    for (const control of all(this.panel, ".ctc-buttons button, [name=clock]")) {
      control.toggleAttribute("disabled", awaitsMark);
    }
    this.toggleAttribute("data-played", this.#isPlayed);
    this.toggleAttribute("data-sealed", Boolean(this.guess) && !this.#isPlayed && !this.#isLinked);
    this.querySelector(":scope > .ctc-result > details")?.toggleAttribute("open", this.#isPlayed);
    if (this.status.querySelector("button")) return;
    const ended = this.#stop === this.last ? "End of the run." : "";
    const outcome = this.#isPlayed ? (this.guess?.outcome ?? ended) : "";
    say(this.status, awaitsMark ? "Make your mark, then play." : outcome);
  }

  get #isPlayed() {
    return store.values(this.key, "played").includes(this.run);
  }

  async #play() {
    if (this.frame) await fetchPart(this.dataset.src ?? "", this.status);
    if (this.#timer || !this.isConnected) return;
    const from = this.#stop === this.last ? 0 : this.#stop;
    const pace = (1000 * Number(this.dataset.seconds)) / this.last / this.#speed;
    const began = performance.now();
    const tick = () => {
      const stop = from + Math.floor((performance.now() - began) / pace);
      if (stop >= this.last) return this.#seek(this.last);
      if (stop !== this.#stop) this.#draw(stop);
      if (calm.matches) this.curtain?.rest(stop);
      this.#drawFrame();
    };
    this.#timer = setInterval(tick, calm.matches ? CALM_TICK : TICK);
    this.#sight.observe(this);
    this.removeAttribute("data-ended");
    say(this.button, "Pause");
    tick();
    if (!calm.matches) this.curtain?.glide(from, (this.last - from) * pace);
    this.#noteStart();
  }

  #pause() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#sight.disconnect();
    say(this.button, "Play");
    this.#rest();
  }

  /** @param {number} stop */
  #seek(stop) {
    this.#pause();
    this.#draw(Math.min(Math.max(stop, 0), this.last));
    this.#rest();
    this.#drawFrame();
    this.#noteStart();
    if (this.#stop === this.last) {
      store.addOnce(this.key, "played", this.run);
      store.finish(this.key);
    }
    this.render();
  }

  #noteStart() {
    if (this.guess) store.addOnce(this.key, "started", this.run);
  }

  /** @param {HTMLElement} button */
  #changeSpeed(button) {
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    say(button, `${this.#speed}×`);
    button.ariaLabel = `Speed ${this.#speed}×`;
    if (!this.#timer) return;
    this.#pause();
    this.#play();
  }

  #rest() {
    this.curtain?.rest(this.#stop);
    this.toggleAttribute("data-ended", this.#stop === this.last);
    const label = this.timeline.labels[this.#stop];
    find(this, ".ctc-share", HTMLAnchorElement).href = linkTo(this.key, this.run, label);
    const readings = this.readings.map((each) => `${each.previousSibling?.textContent} ${each.textContent}`);
    this.clock.ariaValueText = [label, ...readings].join(", ");
  }

  /** @param {number} stop */
  #draw(stop) {
    this.#stop = stop;
    this.clock.valueAsNumber = stop;
    setReading(this.clock, this.timeline.labels[stop]);
    this.timeline.readings?.forEach((values, k) => {
      say(this.readings[k], values[stop]);
    });
  }

  async #drawFrame() {
    const { frame } = this;
    if (!frame) return;
    const frames = await fetchPart(this.dataset.src ?? "", this.status);
    if (frame.dataset.stop === String(this.#stop)) return;
    frame.dataset.stop = String(this.#stop);
    // The frame never shrinks, so the controls under it stay where the thumb is.
    if (!this.#timer) frame.style.minHeight = `${frame.offsetHeight}px`;
    show(frame, frames[this.#stop]);
  }
}
