import { CourseElement, find, root, say, store } from "../course.js";
import { nextStep } from "../state/standing.js";

/** A link back to where the learner left off. It stays hidden until they have begun. */
class Continue extends CourseElement {
  places = JSON.parse(this.dataset.places ?? "");

  render() {
    const step = nextStep(this.places, store.everything());
    this.hidden = !step;
    if (!step) return;
    find(this, "a", HTMLAnchorElement).href = root + step.place.url + (step.id ? `?at=${step.id}` : "");
    say(find(this, "small"), step.id ? "Continue where you left off" : "Continue with");
    say(find(this, "b"), step.place.title);
  }
}

customElements.define("ctc-continue", Continue);
