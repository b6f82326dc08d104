import { CourseElement, fetchPart, find, say, store } from "../course.js";
import { casesIn, deal, earnedLevel, resultsIn } from "../state/dealing.js";
import { goTo, notesOn, RESULTS, reopen, seenCases, showCase } from "./cases/case.js";

const DESK = "clinic:desk";

/** Deals cases. The address names the one that is open, so it can be reloaded and shared. */
class Clinic extends CourseElement {
  place = find(this, ".ctc-shown");
  desk = find(this, ":scope > form", HTMLFormElement);
  status = find(this.desk, ".ctc-status");
  level = /** @type {RadioNodeList} */ (this.desk.elements.namedItem("level"));
  #showing = "";
  #isBusy = false;

  setUp() {
    this.on(this.desk, "change", () => store.put(DESK, "level", this.level.value));
    this.on(this.desk, "submit", (event) => {
      event.preventDefault();
      this.#open("");
    });
    const unfinished = String(store.latest(DESK, "case") ?? "");
    const wanted = new URLSearchParams(location.search).get("case") || (notesOn(unfinished).solved ? "" : unfinished);
    if (wanted) this.#open(wanted);
  }

  render() {
    const results = resultsIn(store.entries(RESULTS));
    const right = results.filter((result) => result.right);
    const kinds = new Set(right.map(({ kind }) => kind)).size;
    const tally = `Right first time: ${right.length} of ${results.length}. Kinds you have had right: ${kinds}.`;
    say(find(this.desk, "span[role=status]"), results.length ? tally : "");
    this.level.value = String(store.latest(DESK, "level") ?? earnedLevel(results));
    const next = notesOn(this.#showing).call ? "Next case" : "Skip this case";
    say(find(this.desk, "button"), this.#showing ? next : "Take a case");
    find(this.desk, "button").classList.toggle("ctc-primary", !this.#showing || next === "Next case");
  }

  /** @param {string} id Empty to deal a new case. */
  async #open(id) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const cases = casesIn(await fetchPart(this.dataset.src ?? "", this.status));
    const others = cases.filter((each) => each.id !== this.#showing);
    const results = resultsIn(store.entries(RESULTS));
    const level = Number(this.level.value);
    const dealt = id ? cases.find((each) => each.id === id) : deal(others, level, results, seenCases());
    say(this.status, dealt ? "" : "That case is not in the clinic. Check its link, or take another.");
    if (dealt) {
      if (!id) reopen(dealt.id);
      await showCase(dealt, this.place, this.status);
      this.#showing = dealt.id;
      history.replaceState(null, "", `?case=${dealt.id}`);
      store.put(DESK, "case", dealt.id);
      goTo(this.place);
    }
    this.#isBusy = false;
  }
}

customElements.define("ctc-clinic", Clinic);
