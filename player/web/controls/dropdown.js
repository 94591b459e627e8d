/** A button that opens a small panel, which Escape or a click elsewhere closes. */

import { el, listenWeakly } from "../dom.js";

/**
 * @param {string} className
 * @param {HTMLElement} summary
 * @param {HTMLElement} menu
 */
export function dropdown(className, summary, menu) {
  const root = el("details", { class: `bl-dropdown ${className}` }, summary, menu);
  listenWeakly(root, document, "pointerdown", (event) => {
    if (!event.composedPath().includes(root)) root.open = false;
  });
  root.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    root.open = false;
    summary.focus();
  });
  return root;
}
