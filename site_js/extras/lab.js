import { CourseElement, find, root, say, store } from "../course.js";
import { Python } from "../lab/python.js";

/** Longer programs run, but would crowd the learner's other work out of storage. */
const MAX_KEPT = 50_000;

/** The page's labs share one Python, and take turns. @type {Python | undefined} */
let python;
/** @type {{lab: Lab, stop: AbortController} | undefined} */
let turn;

/** A program to edit and run, whose curve is drawn over the recorded ones. */
class Lab extends CourseElement {
  #original = find(this, ".ctc-listing code").textContent ?? "";
  #editor = find(this, "textarea", HTMLTextAreaElement);
  #status = find(this, ".ctc-status");
  #bar = find(this, "progress", HTMLProgressElement);

  /** @param {string} name */
  #button(name) {
    return find(this, `button[name=${name}]`, HTMLButtonElement);
  }

  setUp() {
    if (!this.dataset.runtime) return;
    python ??= new Python(new URL(this.dataset.runtime, root), JSON.parse(this.dataset.sizes ?? ""));
    this.on(this.#editor, "input", () => this.#keep());
    this.on(this.#editor, "keydown", (press) => this.#onKey(press));
    this.on(this.#button("run"), "click", () => this.#run());
    this.on(this.#button("stop"), "click", () => turn?.stop.abort());
    this.on(this.#button("reset"), "click", () => this.#reset());
  }

  render() {
    if (!python) return;
    const kept = String(store.latest(this.key, "text") ?? this.#original);
    if (this.#editor.value !== kept && this.#editor.value.length <= MAX_KEPT) this.#editor.value = kept;
    const isBusy = turn?.lab === this;
    // A button that is disabled while it has the focus would drop it.
    if (!isBusy && this.querySelector("[name=stop]:focus, [name=reset]:focus")) this.#button("run").focus();
    this.#button("run").ariaDisabled = String(isBusy);
    this.#button("stop").disabled = !isBusy;
    this.#button("reset").disabled = isBusy || this.#editor.value === this.#original;
    find(this.#button("run"), "span").hidden = python.isDownloaded;
    find(this, "[data-offer]").hidden = python.isDownloaded;
    this.#bar.hidden = !isBusy;
  }

  #keep() {
    if (this.#editor.value.length <= MAX_KEPT) store.put(this.key, "text", this.#editor.value);
    else say(this.#status, `Over ${MAX_KEPT.toLocaleString("en")} characters, so these edits are not being kept.`);
  }

  #reset() {
    if (!confirm("Replace your edits with the original program?")) return;
    this.#editor.value = this.#original;
    this.#keep();
  }

  /** Enter keeps the line's indent. Tab is left to move the focus. @param {KeyboardEvent} press */
  #onKey(press) {
    if (press.key !== "Enter" || press.isComposing) return;
    press.preventDefault();
    if (press.ctrlKey || press.metaKey) return this.#run();
    const line = this.#editor.value.slice(0, this.#editor.selectionStart).split("\n").at(-1) ?? "";
    const indent = line.replace(/\S.*/, "") + (/^[^#]*:\s*$/.test(line) ? "    " : "");
    // Nothing else edits a text area and keeps its undo history.
    document.execCommand("insertText", false, `\n${indent}`);
  }

  async #run() {
    if (!python || turn?.lab === this) return;
    if (turn) return say(this.#status, "Another program on this page is running. Stop that one first.");
    const stop = new AbortController();
    turn = { lab: this, stop };
    store.changed();
    try {
      const outcome = await python.run(this.#editor.value, this.dataset.chart ?? "", {
        signal: stop.signal,
        onStage: (stage, share) => this.#showStage(stage, share),
        onStart: () => this.#start(),
        onText: (text) => find(this, "[data-printed]").append(text),
      });
      this.#showOutcome(outcome);
    } catch (error) {
      say(this.#status, stop.signal.aborted ? "Stopped." : /** @type {Error} */ (error).message);
    }
    turn = undefined;
    store.changed();
  }

  /** @param {string} stage @param {number} [share] */
  #showStage(stage, share) {
    say(this.#status, stage);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  #start() {
    say(find(this, "[data-output]"), "Your output");
    find(this, "[data-printed]").replaceChildren();
    this.#showOutcome({ summary: "Running…" });
  }

  /** @param {import("../lab/python.js").Outcome} outcome */
  #showOutcome({ summary, path = "", traceback = "", line }) {
    this.#showStage(summary);
    find(this, ".ctc-plot .ctc-yours path").setAttribute("d", path);
    find(this, "[data-yours]").hidden = !path;
    find(this, "[data-fault]").hidden = !line;
    say(find(this, "[data-fault] pre"), traceback);
    this.#button("line").onclick = () => this.#select(line ?? 1);
  }

  /** @param {number} line */
  #select(line) {
    const lines = this.#editor.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    this.#editor.focus();
    this.#editor.setSelectionRange(end - (lines[line - 1] ?? "").length, end);
    this.#editor.scrollTo(0, (this.#editor.scrollHeight * line) / lines.length - this.#editor.clientHeight / 3);
  }
}

customElements.define("ctc-lab", Lab);
