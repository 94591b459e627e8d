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
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !root.open) return;
    event.stopPropagation();
    root.open = false;
    summary.focus();
  });
  root.addEventListener("focusout", ({ relatedTarget }) => {
    const next = /** @type {HTMLElement | null} */ (relatedTarget);
    if (next && next.tabIndex >= 0 && !root.contains(next)) root.open = false;
  });
  return root;
}
