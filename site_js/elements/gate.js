import { CourseElement, find, say } from "../dom.js";
import { store } from "../progress.js";

/** @type {Record<string, string>} */
const ASKS = {
  "ctc-predict": "Make your prediction first. A guess is fine.",
  "ctc-player": "Play a run above to its end first.",
  "ctc-lookup": "Try the controls above first.",
  "ctc-answer": "Get the answers above right first.",
  "ctc-check": "Pass the check first.",
};

/** Stays closed until the elements it follows are done, and remembers having been opened. */
export class Gate extends CourseElement {
  details = find(this, "details", HTMLDetailsElement);
  summary = find(this, "summary");
  status = find(this, ":scope > .ctc-status");
  label = this.summary.textContent ?? "";

  setUp() {
    this.on(this.summary, "click", (click) => {
      click.preventDefault();
      if (this.#owed) {
        const kind = document.querySelector(`[data-id="${this.#owed}"]`)?.localName ?? "";
        return say(this.status, ASKS[kind] ?? "Finish the step above first.");
      }
      this.details.open = true;
      // The summary has gone, so the focus moves on to what it hid.
      this.details.tabIndex = -1;
      this.details.focus({ preventScroll: true });
      this.render();
    });
  }

  render() {
    this.toggleAttribute("data-waiting", Boolean(this.#owed));
    if (!this.#owed) say(this.status, "");
    if (this.follows.some((id) => store.values(id, "opened").includes(this.label))) this.details.open = true;
    // A link can open a gate early. Its result then shows as soon as the choice is made, so that fixes the choice too.
    if (this.details.open && !this.#owed) for (const id of this.follows) store.addOnce(id, "opened", this.label);
  }

  get #owed() {
    return this.follows.find((id) => !store.isDone(id));
  }
}
