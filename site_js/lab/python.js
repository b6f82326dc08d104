// Downloads the runtime once, and runs programs in a worker that is replaced whenever one is stopped.

/** @typedef {{summary: string, traceback?: string, line?: number, path?: string}} Outcome */
/**
 * @typedef {object} Watch
 * @property {AbortSignal} signal
 * @property {(stage: string, share?: number) => void} onStage
 * @property {() => void} onStart
 * @property {(text: string) => void} onText
 */

const FAILED_DOWNLOAD = "Python did not download. Check your connection, and run again.";
const GONE = "The course has been updated. Reload the page, and run again.";
const BROKEN = "Python failed. It may have run out of memory, or this browser may be too old for it.";

export class Python {
  /** The files that have arrived whole. @type {Record<string, Blob>} */
  #files = {};
  /** @type {Worker | undefined} */
  #worker;
  #folder;
  #sizes;

  /** @param {URL} folder @param {Record<string, number>} sizes */
  constructor(folder, sizes) {
    this.#folder = folder;
    this.#sizes = sizes;
  }

  get isDownloaded() {
    return Object.keys(this.#sizes).every((name) => this.#files[name]);
  }

  /** Rejects with a message for the learner. @param {string} source @param {string} chart @param {Watch} watch */
  async run(source, chart, watch) {
    await this.#download(watch);
    watch.signal.throwIfAborted();
    if (!this.#worker) watch.onStage("Starting Python…");
    this.#worker ??= new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    /** @type {Promise<Outcome>} */
    const outcome = new Promise((resolve, reject) => {
      watch.signal.onabort = () => reject(watch.signal.reason);
      worker.onerror = () => reject(new Error(FAILED_DOWNLOAD));
      worker.onmessage = ({ data }) => {
        if (data.isRunning) watch.onStart();
        if (data.text) watch.onText(data.text);
        if (data.outcome) resolve(data.outcome);
        if (data.isBroken) reject(new Error(BROKEN));
      };
      worker.postMessage({ files: this.#files, source, chart });
    });
    return outcome.catch((error) => {
      // Interrupting Python needs shared memory, and static hosts cannot send the headers that allow it.
      worker.terminate();
      this.#worker = undefined;
      throw error;
    });
  }

  /** @param {Watch} watch */
  async #download({ signal, onStage }) {
    const total = Object.values(this.#sizes).reduce((sum, size) => sum + size);
    let arrived = Object.values(this.#files).reduce((sum, file) => sum + file.size, 0);
    /** @param {number} bytes */
    const count = (bytes) => {
      arrived += bytes;
      onStage("Downloading Python…", arrived / total);
    };
    // One at a time, so that a download that fails or is stopped keeps the files before it.
    for (const [name, size] of Object.entries(this.#sizes)) {
      if (this.#files[name]) continue;
      count(0);
      const response = await fetch(new URL(name, this.#folder), { signal }).catch(() => undefined);
      const file = response?.ok ? await bodyOf(response, count).catch(() => undefined) : undefined;
      if (file?.size !== size) throw new Error(response?.status === 404 ? GONE : FAILED_DOWNLOAD);
      this.#files[name] = file;
    }
  }
}

/** @param {Response} response @param {(bytes: number) => void} count */
async function bodyOf(response, count) {
  /** @type {BlobPart[]} */
  const chunks = [];
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
    chunks.push(chunk);
    count(chunk.length);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}
