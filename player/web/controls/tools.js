/** The drawing tools at the edge of the stage, with Undo. */

/** @import {IconName} from "../dom.js" */
/** @import {Store} from "../store.js" */

import { el, iconButton, setPressed } from "../dom.js";

/** @type {[IconName, string, string][]} */
const TOOLS = [
  ["look", "Look", "Click a place to probe it, or drag to pan"],
  ["point", "Point", "Click to add one point of the chosen class"],
  ["spray", "Spray", "Drag to spray points of the chosen class"],
  ["move", "Move", "Drag a point"],
  ["erase", "Erase", "Drag over points to remove them"],
];

const NO_DRAWING =
  "Drawing needs two columns of numbers with no gaps, so that a place is a whole row.";

/** @type {(name: IconName, label: string, click: () => void, help: string) => HTMLButtonElement} */
function worded(name, label, click, help) {
  const button = iconButton(name, label, click, help);
  button.append(label);
  return button;
}

export class Tools {
  tool = "look";
  /** The class that the pen draws, by its style: its place in the list can change. */
  style = 0;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.buttons = TOOLS.map(([tool, label, help]) =>
      worded(tool, label, () => this.choose(tool), help),
    );
    this.undo = worded("undo", "Undo", () => store.edit({ kind: "undo" }), "Undo (Ctrl+Z)");
    this.redo = worded("redo", "Redo", () => store.edit({ kind: "redo" }), "Redo (Ctrl+Y)");
    const group = { class: "bl-tools", role: "group", "aria-label": "Tool" };
    this.root = el("div", group, ...this.buttons, this.undo, this.redo);
  }

  /**
   * @param {string} tool
   * @param {number} [style]
   */
  choose(tool, style = this.style) {
    this.tool = tool;
    this.style = style;
    this.store.emit("change");
  }

  /** @param {boolean} draws Whether each row of the data is just a place on the stage. */
  update(draws) {
    const { canUndo, canRedo, edits } = this.store;
    if (!draws) this.tool = "look";
    TOOLS.forEach(([tool, , help], i) => {
      const disabled = !draws && tool !== "look";
      Object.assign(this.buttons[i], { disabled, title: disabled ? NO_DRAWING : help });
      setPressed(this.buttons[i], tool === this.tool);
    });
    this.undo.disabled = !canUndo && !edits.some((edit) => "style" in edit || edit.kind === "redo");
    this.redo.hidden = !canRedo && !edits.some(({ kind }) => kind === "undo");
  }
}
