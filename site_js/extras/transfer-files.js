// What the progress page does with a file. Each function returns what to tell the learner.

import { make, root, store } from "../course.js";
import { changesFrom } from "../state/merge.js";
import { Refusal, read, written } from "../state/progress-file.js";
import { EARLIER } from "../state/texts.js";

/** @param {unknown} error */
export function explain(error) {
  return `${error instanceof Refusal ? error.message : "That file could not be read."} Nothing was changed.`;
}

/** @param {string} name The course's. */
export function exportAll(name) {
  const work = store.everything();
  const file = new Blob([written(work, { name, address: root.href })], { type: "application/json" });
  const title = `${name} progress ${new Date().toISOString().slice(0, 10)}`;
  const download = `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  Object.assign(make("a"), { href: URL.createObjectURL(file), download }).click();
  const isWhole = [...work.keys()].every((id) => store.isSaved(id));
  return `Exported as ${download}.${isWhole ? "" : " Some stored work cannot be read, and is not in it."}`;
}

/** @param {File} file @param {string} name */
export async function importFrom(file, name) {
  const theirs = await read(file, { name, address: root.href });
  const ours = store.everything();
  const changes = changesFrom(ours, theirs);
  if (!changes.size) return "Everything in that file is already here.";
  if ([...changes.keys()].some((id) => !store.isSaved(id))) {
    throw new Refusal(
      "Importing would overwrite stored work that cannot be read. Export, reset, then import both files.",
    );
  }
  try {
    store.replace(changes);
  } catch {
    throw new Refusal("This browser’s storage is full or blocked.");
  }
  const versions = (/** @type {typeof ours} */ work) =>
    [...work.values()].flat().filter(({ key }) => key.startsWith(EARLIER)).length;
  const hasRivals = versions(store.everything()) > versions(ours);
  return `Imported, and merged with what was here.${hasRivals ? " Where a note differed, both versions are under Takeaways." : ""}`;
}

/** @param {File} file @param {string} name */
export async function view(file, name) {
  const work = await read(file, { name, address: root.href });
  document.dispatchEvent(new CustomEvent("ctc-view", { detail: { work, name: file.name } }));
  return "";
}
