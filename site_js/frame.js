// The course theme's own controls. Under the stock theme, Material's script provides these.

import { all, find, make } from "./dom.js";

function switchScheme() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = wanted === system ? "" : wanted;
  try {
    // A preference, not progress: the page's head reads it before the first paint.
    localStorage["ctc:scheme"] = style.colorScheme;
  } catch {}
}

/** @param {HTMLElement} block */
function addCopyButton(block) {
  const button = Object.assign(make("button", "Copy"), { className: "ctc-copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(find(block, "code").textContent ?? "");
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  });
  block.append(button);
}

/** Lay out what is off screen a piece at a time, so that no tap waits for it. */
async function catchUp() {
  for (const block of all(document, ".ctc-arriving main > *")) {
    await new Promise((resolve) => setTimeout(resolve));
    block.style.contentVisibility = "visible";
  }
  document.documentElement.classList.remove("ctc-arriving");
}

if (document.querySelector(".ctc-header")) {
  addEventListener("load", catchUp);
  find(document, ".ctc-scheme").addEventListener("click", switchScheme);
  const menu = find(document, "#menu");
  menu.addEventListener("click", (click) => click.target instanceof HTMLAnchorElement && menu.togglePopover(false));
  if (navigator.clipboard) all(document, "main .highlight").forEach(addCopyButton);
}
