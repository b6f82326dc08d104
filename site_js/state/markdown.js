// A filled-in form as Markdown.

/** A heading has no `text`. @typedef {{label: string, hint?: string, text?: string}} Row */

/** Renderers disagree on what a backslash escapes, but all read these. @param {string} character */
const reference = (character) => `&#${character.charCodeAt(0)};`;

/** Markdown that shows as `text` itself: never as a link, an image, a list, maths or HTML. @param {string} text */
export function literal(text) {
  const escapeLine = (/** @type {string} */ line) =>
    line
      .trim()
      .replace(/[\\`*_[\]{#]/g, "\\$&")
      .replace(/[&<|~$]|^[=:]/g, reference)
      .replace(/^[-+>]/, "\\$&")
      .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
  // Two spaces keep the break at the end of a line.
  return text.trim().split("\n").map(escapeLine).join("  \n");
}

/** @param {string} title @param {Row[]} rows */
export function asMarkdown(title, rows) {
  const blocks = rows.flatMap(({ label, hint, text }) =>
    text === undefined
      ? [`## ${literal(label)}`]
      : [`**${literal(label)}** ${literal(hint ?? "")}`.trim(), literal(text)],
  );
  return `${[`# ${literal(title)}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
