import { all, CourseElement, find, make, say, store } from "../course.js";
import { asMarkdown } from "../state/markdown.js";

const [LARGEST_PT, SMALLEST_PT] = [11, 7];

/** Blanks that are saved as the learner types, printed alone, and exported. */
class Form extends CourseElement {
  name = find(this, ".ctc-title").textContent ?? "";
  boxes = all(this, "textarea", HTMLTextAreaElement);
  status = find(this, ":scope > .ctc-count");
  printout = Object.assign(make("div"), { className: "ctc-printout" });

  setUp() {
    this.on(this, "input", ({ target }) => {
      store.put(this.key, `text ${target.name}`, target.value);
      store.finish(this.key);
    });
    this.on(find(this, "[value=print]"), "click", () => this.#print());
    this.on(find(this, "[value=export]"), "click", () => this.#export());
    // Phones report "afterprint" before they have drawn the pages, so the printout stays until the learner is back.
    for (const type of ["pointerdown", "keydown"]) this.on(document, type, () => this.printout.remove());
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.printout.remove();
  }

  render() {
    for (const box of this.boxes) {
      const kept = String(store.latest(this.key, `text ${box.name}`) ?? box.value);
      if (box.value !== kept) box.value = kept;
      // Only when needed, since the first toLocaleString is slow.
      const limit = () => `This box is full. It holds ${box.maxLength.toLocaleString("en")} characters.`;
      say(/** @type {Element} */ (box.nextElementSibling), kept.length < box.maxLength ? "" : limit());
    }
    const saved = store.isSaved(this.key) ? "Kept on this device." : "Not kept: export it before you leave.";
    say(this.status, store.isDone(this.key) ? saved : "");
  }

  /** @returns {import("../state/markdown.js").Row[]} */
  get #rows() {
    return all(this, ".ctc-group, .ctc-blank").map((row) => {
      const [label, hint] = [...row.children].map((part) => part.textContent ?? "");
      return { label, hint, text: row.querySelector("textarea")?.value };
    });
  }

  #export() {
    const file = new Blob([asMarkdown(this.name, this.#rows)], { type: "text/markdown;charset=utf-8" });
    const link = Object.assign(make("a"), { href: URL.createObjectURL(file), download: `${this.key}.md` });
    link.click();
    say(this.status, `Exported as ${link.download}.`);
  }

  #print() {
    const rows = this.#rows.map(({ label, hint = "", text }) =>
      text === undefined
        ? make("h2", label)
        : make("section", make("div", make("b", label), make("small", hint)), make("p", text.trim())),
    );
    this.printout.replaceChildren(make("h1", this.name), ...rows);
    document.body.append(this.printout);
    if (!fitToPage(this.printout)) say(this.status, "This is too long for one page, so it prints on more.");
    print();
  }
}

/** Use the largest type that fits. If none does, keep it readable and let it run on. @param {HTMLElement} printout */
function fitToPage(printout) {
  const fitsAt = (/** @type {number} */ size) => {
    printout.style.fontSize = `${size}pt`;
    return printout.scrollHeight <= printout.clientHeight;
  };
  printout.classList.add("ctc-measured");
  let size = LARGEST_PT;
  while (!fitsAt(size) && size >= SMALLEST_PT) size -= 0.5;
  printout.classList.remove("ctc-measured");
  if (size < SMALLEST_PT) printout.style.fontSize = `${LARGEST_PT}pt`;
  return size >= SMALLEST_PT;
}

customElements.define("ctc-form", Form);
