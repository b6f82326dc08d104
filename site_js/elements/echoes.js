// Small elements that repeat something the learner did elsewhere.

import { CourseElement, say } from "../dom.js";
import { store } from "../progress.js";
import { markIn, written } from "./guess.js";

export class Marked extends CourseElement {
  render() {
    const mark = markIn(this.follows[0], this.dataset.run ?? "");
    say(this, mark === undefined ? "–" : written(mark));
  }
}

export class Done extends CourseElement {
  render() {
    say(this, this.follows.length && this.follows.every((id) => store.isDone(id)) ? "✓ Passed" : "");
  }
}
