import { all, CourseElement, copyOf, make } from "../dom.js";
import { store } from "../progress.js";

/** Takes a choice, which is fixed once a gate has shown the result. */
export class Predict extends CourseElement {
  setUp() {
    this.on(this, "submit", (event) => event.preventDefault());
    this.on(this, "change", ({ target }) => {
      store.put(this.key, "choice", target.value);
      store.finish(this.key);
    });
  }

  render() {
    const chosen = this.chosen();
    const isFixed = Boolean(chosen) && store.latest(this.key, "opened") !== undefined;
    for (const radio of all(this, "input", HTMLInputElement)) {
      radio.checked = radio === chosen;
      radio.disabled = isFixed && radio !== chosen;
    }
  }

  chosen() {
    const choice = store.latest(this.key, "choice");
    return all(this, "input", HTMLInputElement).find((radio) => radio.value === choice);
  }
}

/** Repeats a prediction beside the result, with that option's feedback, once any player that it follows is done. */
export class Recall extends CourseElement {
  render() {
    const prediction = document.querySelector(`ctc-predict[data-id="${this.follows[0]}"]`);
    const isDue = this.follows.every((id) => store.isDone(id));
    const chosen = isDue && prediction instanceof Predict ? prediction.chosen() : undefined;
    if ((chosen?.value ?? "") === this.dataset.shown) return;
    this.dataset.shown = chosen?.value ?? "";
    if (!chosen) return this.replaceChildren();
    const tag = Object.assign(make("span", "You predicted"), { className: "ctc-tag" });
    const said = make("b", ...copyOf(chosen.nextElementSibling));
    this.replaceChildren(make("p", tag, " ", said), ...copyOf(chosen.parentElement?.nextElementSibling));
  }
}
