// Ranking, which the search page loads with the first letter typed.

/*! Includes MiniSearch, copyright 2022 Luca Ongaro, under the MIT licence: see LICENSE-MiniSearch.txt. */
import MiniSearch from "minisearch";

/** @typedef {{url: string, title: string, text: string, within?: string, terms?: string}} Section */

/** Code is searched by its words too: `zero_grad()` and `lr=0.1` are two words each. */
const WORD = /[\p{L}\p{N}]+/gu;
const EXCERPT = 170;

/** The stretch of `text` that begins just before its first match, split so that every second piece is a match. @param {string} text @param {string[]} terms */
function excerpt(text, terms) {
  const match = new RegExp(`(?:^|(?<=[^\\p{L}\\p{N}]))(${terms.join("|")})(?![\\p{L}\\p{N}])`, "iu");
  const at = text.search(match);
  const start = at < EXCERPT / 2 ? 0 : text.lastIndexOf(" ", at - 30) + 1;
  const end = text.indexOf(" ", start + EXCERPT);
  return `${start ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`.split(match);
}

/** @param {Section[]} sections */
export function finder(sections) {
  const index = new MiniSearch({
    fields: ["title", "text", "terms"],
    tokenize: (text) => text.match(WORD) ?? [],
    searchOptions: {
      boost: { title: 6, terms: 1.5 },
      // A whole page comes before a section that matches as well.
      boostDocument: (id) => (sections[id].within ? 1 : 1.5),
      prefix: true,
      // One slip in a short word makes another word. In a long one it is a typo, or an American spelling.
      fuzzy: (term) => (term.length > 4 ? 0.16 : false),
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));

  /** Sections with every word of `query` or, failing that, with any. @param {string} query */
  return (query) => {
    const exact = index.search(query, { combineWith: "AND" });
    const hits = exact.length ? exact : index.search(query, { prefix: false });
    return hits.map(({ id, terms }) => ({ ...sections[id], pieces: excerpt(sections[id].text, terms) }));
  };
}
