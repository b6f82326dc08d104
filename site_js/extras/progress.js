import { all, CourseElement, find, make, root, say, store } from "../course.js";
import { clinicResults, standingIn } from "../state/standing.js";
import { EARLIER, isText, swapped } from "../state/texts.js";

/** @typedef {import("../state/store.js").Work} Work */
/** @typedef {import("../state/store.js").Entry} Entry */
/** @typedef {import("../state/standing.js").Place} Place */

/** Shows the learner's own work, or that of a file which is only being looked at. */
class Progress extends CourseElement {
  /** @type {{places: Place[], notes: string[], kinds: Record<string, string>, atlas: string}} */
  course = JSON.parse(this.dataset.course ?? "");
  banner = find(this, ".ctc-viewing");
  /** @type {Work | undefined} */
  #viewed;

  setUp() {
    this.on(document, "ctc-view", ({ detail }) => this.#view(detail.work, detail.name));
    this.on(find(this.banner, "button"), "click", () => this.#view(undefined, ""));
  }

  render() {
    const work = this.#viewed ?? store.everything();
    this.#drawLessons(work);
    this.#drawClinic(work);
    this.#drawNotes(work);
  }

  /** @param {Work | undefined} work @param {string} name */
  #view(work, name) {
    this.#viewed = work;
    this.banner.hidden = !work;
    say(find(this.banner, "b"), name);
    this.render();
    (work ? this.banner : find(this, ".ctc-totals")).focus();
  }

  /** @param {string} name @param {number | string} value */
  #total(name, value) {
    say(find(this, `[data-total=${name}]`), String(value));
  }

  /** @param {Work} work */
  #drawLessons(work) {
    const lessons = this.course.places.filter(({ checks }) => checks);
    const standings = lessons.map((lesson) => standingIn(lesson, work));
    all(this, ".ctc-course li").forEach((item, k) => {
      const { isStarted, isDone, steps, right, called } = standings[k];
      const begun = isStarted ? `${steps} of ${lessons[k].ids.length} steps done` : "Not started";
      item.toggleAttribute("data-done", isDone);
      const cases = called ? ` · check: ${right} of ${called} right` : "";
      say(find(item, "span"), (isDone ? "✓ Done" : begun) + cases);
    });
    this.#total("lessons", standings.filter(({ isDone }) => isDone).length);
    this.#total(
      "checks",
      standings.reduce((sum, { passed }) => sum + passed, 0),
    );
  }

  /** @param {Work} work */
  #drawClinic(work) {
    const table = this.querySelector("table");
    if (!table) return;
    const results = clinicResults(work);
    const rows = results.map(({ kind, right, called }) => {
      const { kinds, atlas } = this.course;
      const name = Object.hasOwn(kinds, kind) && Object.assign(make("a", kinds[kind]), { href: `${atlas}#${kind}` });
      return make("tr", make("th", name || kind), make("td", `${right} of ${called}`));
    });
    table.tBodies[0].replaceChildren(...rows);
    table.hidden = !rows.length;
    this.#total(
      "cases",
      results.reduce((sum, { right }) => sum + right, 0),
    );
  }

  /** Notes whose element has left the course are shown too. @param {Work} work */
  #drawNotes(work) {
    const { places, notes } = this.course;
    const ids = new Set([...places.flatMap((place) => place.ids), ...work.keys()]);
    const cards = [...ids].flatMap((id) => {
      const place = places.find(({ ids }) => ids.includes(id));
      const entries = work.get(id) ?? [];
      return entries
        .filter(({ key }) => isText(key))
        .flatMap((text) => {
          const others = entries.filter(({ key }) => key === EARLIER + text.key);
          // A sheet or a program is best read on its own page.
          const isShown = others.length || (text.value && (!place || notes.includes(id)));
          return isShown ? [this.#card(id, place, text, others)] : [];
        });
    });
    find(this, ".ctc-takeaways").replaceChildren(...cards);
  }

  /** @param {string} id @param {Place | undefined} place @param {Entry} text @param {Entry[]} others */
  #card(id, place, text, others) {
    const source = place ? Object.assign(make("a", place.title), { href: `${root}${place.url}?at=${id}` }) : id;
    const versions = others.map((other) => {
      const swap = () => {
        store.replace(new Map([[id, swapped(store.entries(id), text, other)]]));
        find(this, ".ctc-takeaways").focus({ preventScroll: true });
      };
      const button = Object.assign(make("button", "Use this one"), { className: "ctc-button", onclick: swap });
      button.hidden = Boolean(this.#viewed);
      const label = make(
        "small",
        `Another version, from ${new Date(other.at).toLocaleDateString([], { dateStyle: "medium" })}`,
      );
      return make("aside", label, make("p", String(other.value)), button);
    });
    const field = text.key.slice("text".length).replace(" ", ": ");
    return make("li", make("b", source, field), make("p", String(text.value)), ...versions);
  }
}

customElements.define("ctc-progress", Progress);
