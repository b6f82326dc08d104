import { CourseElement, fetchPart, find, make, root, say } from "../course.js";

/** @typedef {ReturnType<typeof import("./search-engine.js").finder>} Finder */

const SHOWN = 20;

/** @param {ReturnType<Finder>[number]} hit */
function result({ url, title, within, pieces }) {
  const link = Object.assign(make("a", title), { href: new URL(url, root).href });
  const words = pieces.map((piece, k) => (k % 2 ? make("b", piece) : piece));
  return make("li", link, ...(within ? [" ", make("small", within)] : []), make("p", ...words));
}

/** Searches as the learner types. The query stays in the address, so Back returns to its results. */
class Search extends CourseElement {
  input = find(this, "input", HTMLInputElement);
  status = find(this, ".ctc-status");
  /** @type {Promise<Finder> | undefined} */
  #finder;

  setUp() {
    this.on(this, "submit", (event) => {
      event.preventDefault();
      this.querySelector("a")?.focus();
    });
    this.on(this.input, "input", () => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: this.input.value })}`);
      this.#search();
    });
    this.input.value ||= new URLSearchParams(location.search).get("q")?.slice(0, this.input.maxLength) ?? "";
    if (this.input.value) this.#search();
  }

  async #load() {
    const engine = import(new URL("search-engine.js", import.meta.url).href).catch(() => undefined);
    const sections = await fetchPart(this.dataset.src ?? "", this.status);
    if (await engine) return (await engine).finder(sections);
    // A browser remembers a script that failed, until the page is loaded again.
    const retry = Object.assign(make("button", "Try again"), { onclick: () => location.reload() });
    this.status.replaceChildren(Object.assign(make("span", "That did not load. ", retry), { className: "ctc-retry" }));
    return new Promise(() => {});
  }

  async #search() {
    this.#finder ??= this.#load();
    const finder = await this.#finder;
    const query = this.input.value.trim();
    const hits = finder(query);
    find(this, "ol").replaceChildren(...hits.slice(0, SHOWN).map(result));
    const count = hits.length > SHOWN ? `The best ${SHOWN} of ${hits.length}` : hits.length;
    const found = hits.length ? `${count} ${hits.length === 1 ? "result" : "results"}.` : "Nothing found.";
    say(this.status, query && found);
  }
}

customElements.define("ctc-search", Search);
