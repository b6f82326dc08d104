import { CourseElement, find, say } from "../dom.js";
import { fetchPart, show } from "../parts.js";
import { store } from "../progress.js";
import { callsIn, leastSeen, roundAt } from "../state/rounds.js";
import { fill, judgeAll, showVerdicts } from "./fields.js";

/** Draws cases that the learner has not seen, one at a time, and passes on `need` right in a round of `draw`. */
export class Check extends CourseElement {
  form = find(this, "form", HTMLFormElement);
  place = find(this, ".ctc-shown");
  status = find(this, ":scope > .ctc-status");
  revealed = find(this, ".ctc-revealed");
  submit = find(this.form, ":scope > .ctc-buttons");
  next = find(this, "[name=next]");
  draw = Number(this.dataset.draw);
  need = Number(this.dataset.need);
  cases = /** @type {unknown[]} */ (JSON.parse(this.dataset.cases ?? "")).map(String);
  /** The turn and case on the page, and those whose verdict is. */
  #drawn = "";
  #judged = "";

  setUp() {
    this.on(this.next, "click", () => this.deal());
    this.on(this.form, "submit", (event) => {
      event.preventDefault();
      const { turn, name, isCalled } = this.#state();
      const verdicts = judgeAll(this.form);
      if (isCalled) return;
      if (typeof verdicts === "string") return showVerdicts(this.status, verdicts, true);
      store.put(this.key, "said", JSON.stringify(verdicts.map(({ said }) => said)));
      store.add(this.key, verdicts.every(({ right }) => right) ? "right" : "wrong", name);
      if (roundAt(callsIn(store.entries(this.key)), turn, this.draw).right >= this.need) store.finish(this.key);
      this.status.tabIndex = -1;
      this.status.focus();
    });
  }

  /** A copy on the review page follows the lesson's own check, and avoids the cases seen there too. */
  async deal() {
    const calls = callsIn([...this.follows, this.key].flatMap((id) => store.entries(id)));
    const seen = calls.sort((a, b) => a.at - b.at).map(({ value }) => String(value));
    store.put(this.key, "showing", `${this.#state().calls.length} ${leastSeen(this.#unspoilt(), seen)}`);
    await this.render();
    this.place.focus({ preventScroll: true });
    this.scrollIntoView({ block: "start" });
  }

  async render() {
    const { showing, name } = this.#state();
    this.#drawTally();
    if (!name) return;
    if (showing !== this.#drawn) {
      const [row] = await fetchPart((this.dataset.srcs ?? "").split(" ")[this.cases.indexOf(name)], this.status);
      if (showing !== this.#state().showing) return;
      if (showing !== this.#drawn) this.#drawCase(row, showing);
    }
    const { isCalled } = this.#state();
    this.submit.hidden = isCalled;
    if (isCalled && showing !== this.#judged) this.#drawVerdict(showing);
  }

  #state() {
    const showing = String(store.latest(this.key, "showing") ?? "");
    const [, number, stored] = showing.match(/^(\d+) (.*)$/) ?? [];
    const calls = callsIn(store.entries(this.key));
    const turn = Number(number ?? 0);
    // A case may have left the lesson since it was drawn.
    return { showing, calls, turn, name: this.cases.includes(stored) ? stored : "", isCalled: calls.length > turn };
  }

  /** The cases, less those whose run the learner has already played. */
  #unspoilt() {
    /** @type {Record<string, [string, string]>} */
    const spoilers = JSON.parse(this.dataset.spoilers ?? "");
    const isSpoilt = (/** @type {string} */ name) =>
      Object.hasOwn(spoilers, name) && store.values(spoilers[name][0], "played").includes(spoilers[name][1]);
    const left = this.cases.filter((name) => !isSpoilt(name));
    return left.length >= this.draw ? left : this.cases;
  }

  #drawTally() {
    const { calls, turn, name, isCalled } = this.#state();
    const { place, called, right } = roundAt(calls, turn, this.draw);
    const isOver = called === this.draw;
    const passed = store.isDone(this.key);
    this.toggleAttribute("data-passed", passed);
    this.next.hidden = Boolean(name) && !isCalled;
    if (!name) return passed && say(find(this, ".ctc-tally"), "Passed.");
    const score = isOver ? `${right} of ${called} right` : `Case ${place + 1} of ${this.draw} · ${right} right`;
    const tally = `${score} · ${passed ? "passed" : `${this.need} needed`}`;
    say(find(this, ".ctc-tally"), tally);
    say(find(this, ".ctc-count[role=status]"), isCalled ? tally : "");
    say(this.next, isOver ? "Try new cases" : "Next case");
  }

  /** @param {string} row @param {string} showing */
  #drawCase(row, showing) {
    this.#drawn = showing;
    show(this.place, row);
    this.form.hidden = false;
    this.status.replaceChildren();
    this.revealed.replaceChildren();
  }

  /** @param {string} showing */
  #drawVerdict(showing) {
    this.#judged = showing;
    fill(this.form, JSON.parse(String(store.latest(this.key, "said") ?? "[]")), true);
    const verdicts = judgeAll(this.form);
    if (typeof verdicts !== "string") showVerdicts(this.status, verdicts, true);
    const reveal = this.place.querySelector(".ctc-reveal");
    reveal?.querySelector("summary")?.remove();
    this.revealed.replaceChildren(...(reveal?.childNodes ?? []));
  }
}
