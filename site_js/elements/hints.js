import { all, CourseElement, find, say } from "../dom.js";
import { store } from "../progress.js";

/** Four rungs that open with work done, never with time. */
export class Hints extends CourseElement {
  setUp() {
    this.on(this, "click", (click) => click.target.closest("summary[aria-disabled]") && click.preventDefault());
    const countsRuns = this.follows.some((id) => document.querySelector(`ctc-player[data-id="${id}"]`));
    find(this, ".ctc-live > span").hidden = !countsRuns;
  }

  render() {
    const work = this.follows.flatMap((id) => [...store.values(id, "tried"), ...store.values(id, "played")]).length;
    say(find(this, "[role=status] b"), String(work));
    // Once every question is answered, there is nothing left to give away.
    const questions = this.follows.filter((id) => document.querySelector(`ctc-answer[data-id="${id}"]`));
    const solved = questions.length > 0 && questions.every((id) => store.isDone(id));
    for (const rung of all(this, ".ctc-hint")) {
      const needed = Number(rung.dataset.needs);
      const isShut = work < needed && !solved;
      find(rung, "summary").ariaDisabled = isShut ? "true" : null;
      say(find(rung, "small"), isShut ? `opens at ${needed}` : "ready");
    }
  }
}
