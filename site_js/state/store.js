// The learner's work: for each element's ID, a list of dated entries.

/** @typedef {string | number | boolean} Value */
/** @typedef {{at: number, key: string, value: Value}} Entry */
/** @typedef {Map<string, Entry[]>} Work */

export const VERSION = 1;

/** @param {any} entry @returns {entry is Entry} */
export function isEntry(entry) {
  const isValue = ["string", "number", "boolean"].includes(typeof entry?.value);
  return isValue && Number.isFinite(entry.at) && typeof entry.key === "string";
}

export class Store extends EventTarget {
  /** Work that storage would not take, or that would replace something unreadable. @type {Map<string, Entry[]>} */
  #unsaved = new Map();
  #storage;
  #prefix;
  #onFault;

  /**
   * @param {() => Storage} storage Throws where storage is blocked.
   * @param {string} path The site's path, which keeps two courses on one host apart.
   * @param {(cause: string) => void} onFault
   */
  constructor(storage, path, onFault) {
    super();
    this.#storage = storage;
    this.#prefix = `ctc:${path}:v${VERSION}:`;
    this.#onFault = onFault;
  }

  /** Read afresh each time, so that a write builds on what other tabs have done. @param {string} id @returns {Entry[]} */
  entries(id) {
    const unsaved = this.#unsaved.get(id);
    if (unsaved) return unsaved;
    let cause = "this browser blocks storage";
    try {
      const text = this.#storage().getItem(this.#prefix + id);
      cause = "some saved work cannot be read, and has been left as it is";
      const entries = JSON.parse(text ?? "[]");
      if (entries.every(isEntry)) return entries;
    } catch {}
    return this.#keepInMemory(id, [], cause);
  }

  /** @param {string} id @param {string} key */
  values(id, key) {
    return this.entries(id).flatMap((entry) => (entry.key === key ? [entry.value] : []));
  }

  /** @param {string} id @param {string} key */
  latest(id, key) {
    return this.values(id, key).at(-1);
  }

  /** @param {string} id */
  isDone(id) {
    return this.latest(id, "done") !== undefined;
  }

  /** @param {string} id */
  isSaved(id) {
    return !this.#unsaved.has(id);
  }

  /** @param {string} id @param {string} key @param {Value} value */
  add(id, key, value) {
    this.#write(id, [...this.entries(id), { at: Date.now(), key, value }]);
  }

  /** @param {string} id @param {string} key @param {Value} value */
  addOnce(id, key, value) {
    if (!this.values(id, key).includes(value)) this.add(id, key, value);
  }

  /** Replace whatever `key` held. @param {string} id @param {string} key @param {Value} value */
  put(id, key, value) {
    this.#write(id, [...this.entries(id).filter((entry) => entry.key !== key), { at: Date.now(), key, value }]);
  }

  /** @param {string} id */
  finish(id) {
    this.addOnce(id, "done", true);
  }

  /** Every ID that has work, or something unreadable, under it. @returns {Work} */
  everything() {
    const ids = [...this.#unsaved.keys()];
    try {
      const keys = Object.keys(this.#storage()).filter((key) => key.startsWith(this.#prefix));
      ids.push(...keys.map((key) => key.slice(this.#prefix.length)));
    } catch {}
    return new Map(ids.map((id) => [id, this.entries(id)]));
  }

  /** Write all these lists, or throw and write none. An empty list removes its ID. @param {Work} work */
  replace(work) {
    const storage = this.#storage();
    const write = (/** @type {[string, string | null][]} */ lists) => {
      for (const [id] of lists) storage.removeItem(this.#prefix + id);
      for (const [id, text] of lists) if (text) storage.setItem(this.#prefix + id, text);
    };
    /** @type {[string, string | null][]} */
    const before = [...work].map(([id]) => [id, storage.getItem(this.#prefix + id)]);
    try {
      write([...work].map(([id, entries]) => [id, entries.length ? JSON.stringify(entries) : null]));
    } catch (error) {
      write(before);
      throw error;
    }
    for (const [id] of work) this.#unsaved.delete(id);
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} id @param {Entry[]} entries */
  #write(id, entries) {
    try {
      if (this.isSaved(id)) this.#storage().setItem(this.#prefix + id, JSON.stringify(entries));
      else this.#unsaved.set(id, entries);
    } catch {
      this.#keepInMemory(id, entries, "this browser’s storage is full");
    }
    this.changed();
  }

  /** @param {string} id @param {Entry[]} entries @param {string} cause */
  #keepInMemory(id, entries, cause) {
    this.#unsaved.set(id, entries);
    this.#onFault(cause);
    return entries;
  }
}
