// A tap on a term opens its definition in place.

import { make } from "./dom.js";

/** @param {MouseEvent} click */
function define(click) {
  const term = click.target instanceof Element && click.target.closest("a.ctc-term");
  if (!(term instanceof HTMLAnchorElement) || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  click.stopPropagation();
  const onclick = () => sheet.hidePopover();
  const more = Object.assign(make("a", "Open the glossary"), { href: term.href, onclick });
  const close = Object.assign(make("button", "Close"), { onclick });
  const sheet = make("div", make("p", make("b", term.text), make("br"), term.title), make("div", more, close));
  Object.assign(sheet, { className: "ctc-sheet", popover: "auto", role: "dialog", ariaLabel: term.text });
  Object.assign(sheet, { tabIndex: -1, autofocus: true });
  sheet.addEventListener("toggle", () => sheet.matches(":popover-open") || sheet.remove());
  document.body.append(sheet);
  sheet.showPopover();
}

// Capturing comes before Material's instant navigation, which would follow the link.
document.addEventListener("click", define, { capture: true });
