import { CourseElement, find, make, say } from "../dom.js";
import { store } from "../progress.js";
import { fill, judgeAll, showVerdicts } from "./fields.js";

/** One question, tried until it is right. Only new, well-formed answers count as attempts. */
export class Answer extends CourseElement {
  status = find(this, ":scope > .ctc-status");
  /** @type {import("../state/store.js").Value | undefined} */
  #shown;

  setUp() {
    this.on(this, "submit", (event) => {
      event.preventDefault();
      const verdicts = judgeAll(this);
      showVerdicts(this.status, verdicts, false);
      if (typeof verdicts === "string") return;
      const [{ said, right }] = verdicts;
      const isRepeat = store.values(this.key, "tried").includes(said);
      if (isRepeat && !right) this.status.append(make("p", "You have tried that before, so it was not counted."));
      store.addOnce(this.key, "tried", said);
      if (right) store.finish(this.key);
      store.put(this.key, "answer", said);
    });
  }

  render() {
    const attempts = store.values(this.key, "tried").length;
    say(find(this, ".ctc-count"), `${attempts} ${attempts === 1 ? "attempt" : "attempts"}`);
    const said = store.latest(this.key, "answer");
    if (said === undefined || said === this.#shown) return;
    this.#shown = said;
    fill(this, [said], false);
    // The answer is judged afresh: the lesson may have been re-recorded since.
    const verdicts = judgeAll(this);
    if (typeof verdicts === "string") return;
    fill(this, [said], verdicts[0].right);
    if (!this.contains(document.activeElement) || !this.status.textContent) showVerdicts(this.status, verdicts, false);
  }
}
