// The copy of the course that this device keeps. A page joins it only after its files have, so it is never half there.

/**
 * What one deployment holds, as site/offline.py lists it. Paths start from the site's root.
 * @typedef {object} Inventory
 * @property {string} edition
 * @property {number} bytes
 * @property {Record<string, {stamp: string, parts: string[]}>} pages
 * @property {string[]} files
 */

/** Present in the cache once the learner has asked for the whole course. */
const SAVED = "assets/saved";

/** @param {string} path */
export const isNamedByContent = (path) => path.startsWith("assets/course/");

export class Copy {
  /** @param {string} root The site's address. Its path keeps two courses on one host apart. */
  constructor(root) {
    this.root = root;
    this.name = `ctc:${new URL(root).pathname}`;
  }

  /** @param {string} url */
  pathOf(url) {
    return url.slice(this.root.length).replace(/(index\.html)?([?#].*)?$/, "");
  }

  /** @param {string} path */
  match(path) {
    return caches.match(this.root + path, { cacheName: this.name });
  }

  /** @param {string} path @param {Response} response */
  async put(path, response) {
    await (await caches.open(this.name)).put(this.root + path, response);
  }

  async paths() {
    return (await (await caches.open(this.name)).keys()).map(({ url }) => this.pathOf(url));
  }

  /** @returns {Promise<Inventory>} */
  async inventory() {
    return (await this.#download("assets/offline.json")).json();
  }

  async isSaved() {
    return Boolean(await this.match(SAVED));
  }

  /** Keep a page as it has just loaded or, if `isUsed`, with its parts too. @param {string} path @param {boolean} isUsed */
  visit(path, isUsed) {
    return navigator.locks.request(this.name, async () => {
      const kept = await this.match(path);
      if (isUsed ? kept?.headers.get("ctc-whole") === "true" : kept) return;
      await this.#keepPage(path, isUsed ? (await this.inventory()).pages[path] : undefined, isUsed);
    });
  }

  /**
   * Bring what is kept up to this deployment, and drop what it no longer has.
   * @param {Inventory} inventory @param {boolean} isWhole Whether to keep all the rest too.
   * @param {() => void} [onStep] Called for each file and page.
   */
  update({ pages, files }, isWhole, onStep) {
    return navigator.locks.request(this.name, async () => {
      if (isWhole) await this.#keepFiles(files, "no-cache", onStep);
      for (const [path, page] of Object.entries(pages)) {
        const kept = (await this.match(path))?.headers;
        const wasWhole = kept?.get("ctc-whole") === "true";
        const isStale = kept && kept.get("ctc-stamp") !== page.stamp;
        if (isStale || (isWhole && !wasWhole)) await this.#keepPage(path, page, isWhole || wasWhole);
        onStep?.();
      }
      if (isWhole) await this.put(SAVED, new Response());
      const wanted = new Set([SAVED, ...files, ...Object.keys(pages)]);
      const cache = await caches.open(this.name);
      for (const path of await this.paths()) if (!wanted.has(path)) await cache.delete(this.root + path);
    });
  }

  /**
   * @param {string} path @param {boolean} isWhole
   * @param {Inventory["pages"][string] | undefined} listed Without it, the browser's own cache supplies what it just loaded.
   */
  async #keepPage(path, listed, isWhole) {
    const cache = listed ? "no-cache" : "force-cache";
    const html = await (await this.#download(path, cache)).text();
    const [stamp, ...files] = html.match(/<meta name="ctc-offline" content="(.*?)"/)?.[1].split(" ") ?? [];
    if (!stamp || (listed && listed.stamp !== stamp)) throw new Error("changing");
    await this.#keepFiles([...files, ...((isWhole && listed?.parts) || [])], cache);
    const headers = { "content-type": "text/html", "ctc-stamp": stamp, "ctc-whole": `${isWhole}` };
    await this.put(path, new Response(html, { headers }));
  }

  /** @param {string[]} paths @param {RequestCache} cache @param {() => void} [onStep] */
  async #keepFiles(paths, cache, onStep) {
    const queue = paths.values();
    const work = async () => {
      for (const path of queue) {
        const isKept = isNamedByContent(path) && (await this.match(path));
        if (!isKept) await this.put(path, await this.#download(path, cache));
        onStep?.();
      }
    };
    await Promise.all(Array.from({ length: 4 }, work));
  }

  /** @param {string} path @param {RequestCache} cache */
  async #download(path, cache = "no-cache") {
    const response = await fetch(this.root + path, { cache });
    if (!response.ok) throw new Error("changing");
    return response;
  }
}
