import { all, CourseElement, fetchPart, fill, find, judgeAll, say, show, showVerdicts, store } from "../../course.js";

/** First calls, which the progress and review pages read. */
export const RESULTS = "clinic";
/** For each case's ID, the work done on it. No author's ID can hold a colon. */
const NOTES = "clinic:notes";
const DOUBLE_TAP_MS = 400;

/** @typedef {{tests: string[], call?: string[], solved?: boolean}} Notes */

/** @param {string} id @returns {Notes} */
export function notesOn(id) {
  try {
    const notes = JSON.parse(String(store.latest(NOTES, id)));
    if (Array.isArray(notes.tests)) return notes;
  } catch {}
  return { tests: [] };
}

/** The IDs of the cases that have been shown, whether called or skipped, oldest first. */
export function seenCases() {
  return store.entries(NOTES).map(({ key }) => key);
}

/** A case that is dealt a second time starts afresh. @param {string} id */
export function reopen(id) {
  if (notesOn(id).call) store.put(NOTES, id, "");
}

/** @param {import("../../state/dealing.js").Case} dealt @param {HTMLElement} place @param {HTMLElement} status */
export async function showCase({ part }, place, status) {
  const [row] = await fetchPart(part, status);
  show(place, row);
}

/** @param {HTMLElement} element @param {ScrollLogicalPosition} block */
export function goTo(element, block = "start") {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
  // Something else is now under the thumb, and a double tap would spend a test on it.
  document.body.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
}

/** One run to diagnose. Tests are rationed until the first call, which is the one that counts. */
class Case extends CourseElement {
  name = this.dataset.case ?? "";
  budget = Number(this.dataset.budget);
  form = find(this, "form", HTMLFormElement);
  outcome = find(this, ".ctc-outcome");
  status = find(this.outcome, ".ctc-status");
  findings = find(this, ".ctc-findings");
  /** The call whose run and verdict are on the page. */
  #judged = "";

  setUp() {
    this.#note({});
    find(this, "[data-share]", HTMLAnchorElement).search = `case=${this.name}`;
    for (const button of all(this, "button[value]", HTMLButtonElement)) {
      this.on(button, "click", () => this.#test(button.value));
    }
    this.on(this.form, "submit", (event) => {
      event.preventDefault();
      this.#call();
    });
  }

  render() {
    const { tests, call, solved } = notesOn(this.name);
    const left = this.budget - tests.length;
    say(find(this, "h2 [role=status]"), call ? "all free now" : `${left} of ${this.budget} left`);
    for (const button of all(this, ".ctc-tests button", HTMLButtonElement)) {
      const isRun = tests.includes(button.value);
      button.toggleAttribute("data-run", isRun);
      button.disabled = !isRun && !call && left <= 0;
    }
    // The newest finding stands nearest the buttons.
    for (const finding of tests.map((test) => this.#finding(test))) if (finding?.hidden) this.findings.prepend(finding);
    for (const finding of all(this, "[data-test]")) finding.hidden = !tests.includes(finding.dataset.test ?? "");
    find(this, "[data-while=missed]").hidden = !call || Boolean(solved);
    find(this, "[data-while=solved]").hidden = !solved;
    if (call && String(call) !== this.#judged) this.#drawCall(call);
    for (const input of all(this, "[name=diagnosis]", HTMLInputElement)) {
      input.disabled = Boolean(solved) && !input.checked;
    }
  }

  /** @param {string} test */
  #finding(test) {
    return /** @type {HTMLElement} */ (all(this, "[data-test]").find(({ dataset }) => dataset.test === test));
  }

  /** @param {Partial<Notes>} news */
  #note(news) {
    store.put(NOTES, this.name, JSON.stringify({ ...notesOn(this.name), ...news }));
  }

  /** @param {string} test */
  #test(test) {
    const { tests } = notesOn(this.name);
    if (!tests.includes(test)) this.#note({ tests: [...tests, test] });
    goTo(this.#finding(test), "nearest");
  }

  #call() {
    const verdicts = judgeAll(this.form);
    if (typeof verdicts === "string") return showVerdicts(this.status, "Name a fault and pick a fix first.", false);
    const { call, solved } = notesOn(this.name);
    const isRight = verdicts.every(({ right }) => right);
    if (!call) store.add(RESULTS, isRight ? "right" : "wrong", `${this.dataset.kind} ${this.name}`);
    this.#judged = "";
    this.#note({ call: verdicts.map(({ said }) => String(said)), solved: solved || isRight });
    this.dataset.playing = "";
    for (const animation of this.getAnimations({ subtree: true })) animation.currentTime = 0;
    goTo(this.outcome);
  }

  /** @param {string[]} call */
  #drawCall(call) {
    this.#judged = String(call);
    fill(this.form, call, false);
    for (const run of all(this, "[data-fixes]")) run.hidden = !run.dataset.fixes?.split(" ").includes(call[1]);
    // The case may have been recorded again, with other options.
    const verdicts = judgeAll(this.form);
    if (typeof verdicts !== "string") showVerdicts(this.status, verdicts, false);
  }
}

if (!customElements.get("ctc-case")) customElements.define("ctc-case", Case);
