import { CourseElement, find, say, store } from "../course.js";

/** Export, import, look at a file, and reset. Reading and merging files load when they are first wanted. */
class Transfer extends CourseElement {
  picker = find(this, "input", HTMLInputElement);
  dialog = find(this, "dialog", HTMLDialogElement);
  status = find(this, ".ctc-status");
  /** @type {"importFrom" | "view"} */
  #purpose = "importFrom";

  setUp() {
    this.on(this, "click", ({ target }) => {
      if (target.name === "export") this.#run((files) => files.exportAll(this.dataset.name ?? ""));
      if (target.name === "importFrom" || target.name === "view") {
        this.#purpose = target.name;
        this.picker.click();
      }
      if (target.name === "reset") this.dialog.showModal();
      if (target.name === "erase") this.#erase();
    });
    this.on(this.picker, "change", () => {
      const [file] = this.picker.files ?? [];
      if (file) this.#run((files) => files[this.#purpose](file, this.dataset.name ?? ""));
      // So that the same file can be chosen again.
      this.picker.value = "";
    });
  }

  /** @param {(files: typeof import("./transfer-files.js")) => string | Promise<string>} job */
  async #run(job) {
    say(this.status, "");
    const files = await import(new URL("transfer-files.js", import.meta.url).href).catch(() => undefined);
    if (!files) return this.#report("That did not load. Go online and reload this page.", "wrong");
    try {
      this.#report(await job(files), "right");
    } catch (error) {
      this.#report(files.explain(error), "wrong");
    }
  }

  #erase() {
    try {
      store.replace(new Map([...store.everything().keys()].map((id) => [id, []])));
      this.#report("Your progress in this course has been erased.", "right");
    } catch {
      this.#report("This browser blocks storage, so it holds no progress.", "wrong");
    }
  }

  /** @param {string} news @param {"right" | "wrong"} verdict */
  #report(news, verdict) {
    this.status.dataset.verdict = verdict;
    say(this.status, news);
  }
}

customElements.define("ctc-transfer", Transfer);
