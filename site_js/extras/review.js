import { all, CourseElement, fetchPart, find, make, say, show, store } from "../course.js";
import { caseOf, casesIn, earnedLevel, resultsIn } from "../state/dealing.js";
import { queue } from "../state/spacing.js";
import { goTo, RESULTS, reopen, seenCases, showCase } from "./cases/case.js";

const DESK = "review:desk";
const LISTED = 5;

/** Brings back lessons' checks and kinds of clinic case, one unseen variant at a time. */
class Review extends CourseElement {
  place = find(this, ".ctc-shown");
  desk = find(this, ":scope > .ctc-card");
  status = find(this.desk, ".ctc-status");
  button = find(this.desk, "button");
  checks = new Map(all(this, "[data-check]").map((item) => [item.dataset.check ?? "", item]));
  kinds = this.dataset.kinds?.split(" ") ?? [];
  #isBusy = false;

  setUp() {
    this.on(this.button, "click", () => this.#next());
    const { topic, asked, id } = this.#open();
    if (topic?.calls.length === asked) this.#show(topic, id);
  }

  render() {
    const topics = this.#topics();
    const due = topics.filter(({ isDue }) => isDue);
    if (!topics.length) return;
    const soonest = new Date(Math.min(...topics.map((topic) => topic.due)));
    const rest = `Nothing is due. Come back on ${soonest.toLocaleDateString("en-GB", { day: "numeric", month: "long" })}.`;
    const count = `${due.length} ${due.length === 1 ? "topic is" : "topics are"} due.`;
    say(find(this.desk, ".ctc-question"), due.length ? count : rest);
    // A case's kind is its answer, so kinds go unnamed.
    const lines = due.slice(0, LISTED).map(({ check, strength }) => {
      return make("li", `${check?.textContent ?? "A clinic case"}: ${strength ? "not seen for a while" : "missed"}`);
    });
    find(this.desk, "ul").replaceChildren(...lines);
    this.button.hidden = false;
    const { topic, asked } = this.#open();
    const isWaiting = this.place.hasChildNodes() && topic?.calls.length === asked;
    const onward = this.place.hasChildNodes() ? "Next" : "Start";
    say(this.button, isWaiting ? "Skip" : due.length ? onward : "Practise anyway");
    this.button.classList.toggle("ctc-primary", !isWaiting);
  }

  #topics() {
    const results = resultsIn(store.entries(RESULTS));
    const kinds = this.kinds.map((name) => ({
      name,
      check: undefined,
      calls: results.filter(({ kind }) => kind === name),
    }));
    const checks = [...this.checks].map(([name, check]) => {
      return { name, check, calls: resultsIn([...store.entries(name), ...store.entries(`review:${name}`)]) };
    });
    return queue([...checks, ...kinds], Date.now());
  }

  /** The topic last asked, how many calls it had had by then, and the clinic's case if it is one. */
  #open() {
    const [name, asked, id = ""] = String(store.latest(DESK, "topic")).split(" ");
    const topic = this.#topics().find((each) => each.name === name && !each.check === Boolean(id));
    return { topic, asked: Number(asked), id };
  }

  async #next() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const [first, second] = this.#topics();
    // What was just missed or skipped waits its turn, if anything else is as pressing.
    const topic = first.name === this.#open().topic?.name && second?.isDue === first.isDue ? second : first;
    let id = "";
    if (!topic.check) {
      const results = resultsIn(store.entries(RESULTS));
      ({ id } = caseOf(await this.#cases(), topic.name, earnedLevel(results), seenCases()));
      reopen(id);
    }
    await this.#show(topic, id);
    await /** @type {import("../elements/check.js").Check | null} */ (this.place.querySelector("ctc-check"))?.deal();
    store.put(DESK, "topic", `${topic.name} ${topic.calls.length} ${id}`);
    goTo(this.place);
    this.#isBusy = false;
  }

  async #cases() {
    return casesIn(await fetchPart(this.dataset.src ?? "", this.status));
  }

  /** @param {{check?: HTMLElement}} topic @param {string} id */
  async #show({ check }, id) {
    if (check) {
      const [row] = await fetchPart(check.dataset.part ?? "", this.status);
      show(this.place, row);
      find(this.place, "ctc-check > p").after(make("div", "From ", find(check, "a").cloneNode(true)));
    } else {
      const dealt = (await this.#cases()).find((each) => each.id === id);
      if (dealt) await showCase(dealt, this.place, this.status);
    }
    this.render();
  }
}

customElements.define("ctc-review", Review);
