/**
 * Keyboard shortcuts. They work anywhere on the page, or in the shadow root that holds the player,
 * unless the focused control needs the key.
 */

/** @import {Place} from "../types.js" */
/** @import {Player} from "../views/player.js" */

import { listenWeakly } from "../dom.js";
import { rezoom } from "../stage/viewport.js";

/** @type {Record<string, Place>} */
const PANS = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};
const TYPING =
  "input:not([type=range], [type=checkbox], [type=radio]), textarea, select, canvas, " +
  "[role=listbox], [role=menu]";
const NEEDS_ARROWS = "input, [role=slider], [role=radio], [role=tab], [role=region], .bl-scroll";
const CLICKABLE =
  "button, summary, select, [type=checkbox], [role=combobox]:is([readonly], [inputmode=none])";
const NEEDS_SPACE = "button, summary, input:not([type=range])";

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @param {boolean} clicked Whether the focus was placed by a pointer, not by Tab.
 * @returns {(() => void) | undefined}
 */
function action({ transport, store, editable, root }, event, clicked) {
  const { key, shiftKey } = event;
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (target.closest("[role=dialog]")) return undefined;
  // A presenter's clicker must work straight after a menu was used, while that has the focus.
  const busy = target.matches("textarea, canvas, [aria-expanded=true][role=combobox]");
  if (!busy && key === "PageDown") return () => transport.seek(transport.step + 1);
  if (!busy && key === "PageUp") return () => transport.seek(transport.step - 1);
  // Nor should a button or menu that was only clicked hold on to Space and the arrows.
  const presenting = Boolean(root.closest("[data-presenting]"));
  const held = target.matches(CLICKABLE) || (presenting && target.matches("[type=range]"));
  const idle = clicked && !busy && held;
  if ((target.matches(TYPING) && !idle) || event.altKey) return undefined;

  if (event.ctrlKey || event.metaKey) {
    const kind = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (!editable || (kind !== "undo" && kind !== "redo")) return undefined;
    return () => store.edit({ kind });
  }
  if (key === " " && (idle || !target.matches(NEEDS_SPACE))) {
    return () => {
      if (idle) root.focus({ preventScroll: true });
      transport.toggle();
    };
  }
  if (target.matches(NEEDS_ARROWS) && !idle) return undefined;
  if (shiftKey && key in PANS) {
    return () => store.setView({ zoom: rezoom(store.view.zoom, 1, [0, 0], PANS[key]) });
  }
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: transport.step - 1, ArrowRight: transport.step + 1 };
  // Elsewhere these keys scroll the page, unless it is being presented.
  if (root.contains(target) || presenting) {
    Object.assign(steps, { ArrowUp: steps.ArrowLeft, ArrowDown: steps.ArrowRight, Home: 0 });
    steps.End = transport.last;
  }
  return key in steps ? () => transport.seek(steps[key]) : undefined;
}

/** @param {Player} player */
export function listenForKeys(player) {
  const { root } = player;
  let clicked = false;
  listenWeakly(root, document, "pointerdown", () => (clicked = true), { capture: true });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab") clicked = false;
    if (!root.isConnected) return;
    const act = event.composedPath().includes(root.getRootNode())
      ? action(player, event, clicked)
      : undefined;
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  listenWeakly(root, document, "keydown", onKey, { capture: true });
}
