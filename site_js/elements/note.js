import { CourseElement, find, say } from "../dom.js";
import { store } from "../progress.js";

/** Text that is saved as the learner types. */
export class Note extends CourseElement {
  text = find(this, "textarea", HTMLTextAreaElement);

  setUp() {
    const keep = () => {
      store.put(this.key, "text", this.text.value);
      store.finish(this.key);
    };
    this.on(this.text, "input", keep);
    this.on(find(this, "button"), "click", keep);
  }

  render() {
    const kept = store.latest(this.key, "text");
    if (kept === undefined) return;
    if (this.text.value !== kept) this.text.value = String(kept);
    say(
      find(this, ".ctc-count"),
      store.isSaved(this.key) ? "Kept on this device." : "Not kept: copy it somewhere safe.",
    );
  }
}
