// What every element needs of the page.

import { store } from "./progress.js";

/**
 * The element that the kit's own markup is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent @param {string} selector @param {new () => T} [_type]
 */
export function find(parent, selector, _type) {
  return /** @type {T} */ (parent.querySelector(selector));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent @param {string} selector @param {new () => T} [_type]
 */
export function all(parent, selector, _type) {
  return /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Strings among `children` stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Set text only if it differs, so that screen readers do not repeat it. @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Copies of what an element holds, less any summary. @param {Element | null | undefined} element */
export function copyOf(element) {
  const nodes = [...(element?.childNodes ?? [])];
  return nodes.filter((node) => node.nodeName !== "SUMMARY").map((node) => node.cloneNode(true));
}

/** Show a slider's reading, to the eye and to screen readers. @param {HTMLInputElement} input @param {string} text */
export function setReading(input, text) {
  input.ariaValueText = text;
  say(/** @type {Element} */ (input.previousElementSibling), text);
}

/** Where in `plot` a tap fell, in percent from its left and from its bottom. @param {Element} plot @param {MouseEvent} tap */
export function tapped(plot, { clientX, clientY }) {
  const { left, bottom, width, height } = plot.getBoundingClientRect();
  return [(100 * (clientX - left)) / width, (100 * (bottom - clientY)) / height];
}

/** Sets itself up when it joins the page, draws itself from the store, and leaves nothing behind. */
export class CourseElement extends HTMLElement {
  #life = new AbortController();
  /** The ID that its progress is stored under. */
  key = this.dataset.id ?? "";
  /** The IDs of the elements that it follows. */
  follows = (this.dataset.of ?? "").split(" ").filter(Boolean);

  connectedCallback() {
    this.#life = new AbortController();
    this.setUp();
    this.on(store, "change", () => this.render());
    this.render();
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  setUp() {}

  render() {}

  /** @param {EventTarget} target @param {string} type @param {(event: any) => void} listener */
  on(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#life.signal });
  }
}
