import { CourseElement, find, root, say } from "../course.js";
import { Copy } from "../offline/copy.js";

const copy = new Copy(root.href);

/** @param {number} bytes */
const size = (bytes) => (bytes < 950e3 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {Error} error */
function causeOf(error) {
  if (error.name === "QuotaExceededError") return "This device has no room for the course.";
  return error.message === "changing" ? "The course is being updated. Try again soon." : "The connection failed.";
}

/** Saves the whole course on this device, after saying how large it is. */
class Offline extends CourseElement {
  save = find(this, "[name=save]");
  drop = find(this, "[name=drop]");
  bar = find(this, "progress", HTMLProgressElement);
  status = find(this, ".ctc-status");

  setUp() {
    this.on(this.save, "click", () => this.bar.hidden && this.#saveAll());
    this.on(this.drop, "click", async () => {
      await navigator.locks.request(copy.name, () => caches.delete(copy.name));
      await this.#offer("The saved copy has been removed. Your progress is untouched.");
      this.save.focus();
    });
    this.on(window, "online", () => this.#offer());
    this.#offer();
  }

  async #offer(news = "") {
    try {
      if (!navigator.serviceWorker) throw new Error();
      this.drop.hidden = !(await copy.isSaved());
    } catch {
      return say(this.status, "This browser cannot keep the course. It needs HTTPS, and a window that is not private.");
    }
    this.save.hidden = !this.drop.hidden;
    if (this.save.hidden) return say(this.status, "The whole course is saved on this device.");
    const inventory = await copy.inventory().catch(() => undefined);
    this.save.toggleAttribute("disabled", !inventory);
    if (inventory) say(this.save, `Save the whole course (${size(inventory.bytes)})`);
    say(this.status, news || (inventory ? "" : "Go online to save the course."));
  }

  async #saveAll() {
    Object.assign(this.bar, { hidden: false, value: 0 });
    say(this.status, "Saving. Keep this page open.");
    // Where it is granted, the browser will not clear the course or the learner's work to make room.
    navigator.storage?.persist?.().catch(() => {});
    try {
      const inventory = await copy.inventory();
      this.bar.max = inventory.files.length + Object.keys(inventory.pages).length;
      await copy.update(inventory, true, () => this.bar.value++);
      await navigator.serviceWorker.ready;
      await this.#offer();
      this.drop.focus({ preventScroll: true });
    } catch (error) {
      say(this.status, `${causeOf(/** @type {Error} */ (error))} Saving again carries on from where it stopped.`);
    }
    this.bar.hidden = true;
  }
}

customElements.define("ctc-offline", Offline);
