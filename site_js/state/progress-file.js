// The file that carries a learner's work to another device, or to a teacher.

import { isEntry, VERSION } from "./store.js";

/** @typedef {import("./store.js").Work} Work */
/** @typedef {{name: string, address: string}} Course */

const FORMAT = "call-the-curve progress";
/** Browsers store about half of this for a site. */
const LIMIT_MB = 10;
const DAMAGED = "That progress file is damaged. Export it again.";

/** A file that cannot be used, with the reason in the learner's terms. */
export class Refusal extends Error {}

/** @param {Work} work @param {Course} course */
export function written(work, course) {
  const exported = new Date().toISOString();
  return JSON.stringify({ format: FORMAT, version: VERSION, course, exported, work: Object.fromEntries(work) });
}

/** @param {Blob} file @param {Course} course @returns {Promise<Work>} */
export async function read(file, course) {
  if (file.size > LIMIT_MB * 1e6) throw new Refusal(`That file is too large. Progress files are under ${LIMIT_MB} MB.`);
  const text = await file.text();
  const content = parsed(text);
  if (content?.format !== FORMAT) {
    const isCutShort = content === undefined && text.slice(0, 100).includes(FORMAT);
    throw new Refusal(isCutShort ? DAMAGED : "That is not a progress file. Choose one that Export made.");
  }
  if (content.version > VERSION) {
    throw new Refusal("That file is from a newer version of the course. Go online, reload this page and try again.");
  }
  const { name, address } = content.course ?? {};
  const work = new Map(Object.entries(content.work ?? {}));
  const isWhole = content.version === VERSION && typeof name === "string" && content.work?.constructor !== Array;
  if (!isWhole || typeof content.work !== "object" || !content.work || ![...work.values()].every(isList)) {
    throw new Refusal(DAMAGED);
  }
  // A course may be renamed, or move.
  if (name !== course.name && address !== course.address) {
    throw new Refusal(`That file is from another course, “${name.slice(0, 80)}”.`);
  }
  return work;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {unknown} entries */
function isList(entries) {
  return (
    Array.isArray(entries) &&
    entries.every((entry) => isEntry(entry) && (entry.key !== "said" || Array.isArray(parsed(String(entry.value)))))
  );
}
