/** What a point is, and what it is taken for at the step on show. */

/** @import {Place} from "../types.js" */
/** @import {Player} from "../views/player.js" */
/** @import {Stage} from "../stage/stage.js" */

import { el, number, setText } from "../dom.js";

const REACH = 9;

export class Tooltip {
  #lines = [el("div"), el("div"), el("div"), el("div")];
  #root = el("div", { class: "bl-tip", role: "tooltip", hidden: true }, ...this.#lines);
  /** @type {Place | null} */
  #pixel = null;
  #pointedIn = "";

  /**
   * @param {Player} player
   * @param {Stage} stage
   */
  constructor(player, stage) {
    this.player = player;
    this.stage = stage;
    stage.plot.after(this.#root);
  }

  /** A finger never leaves, so the tip lasts only while the data and the view stay the same. */
  get #setting() {
    return `${this.player.scene?.fingerprint} ${this.stage.viewport.key}`;
  }

  /** @param {Place | null} pixel */
  pointAt(pixel) {
    this.#pixel = pixel;
    this.#pointedIn = this.#setting;
    this.update();
    if (!pixel || this.#root.hidden) return;
    const { root, plot, viewport } = this.stage;
    const left = plot.offsetLeft + pixel[0];
    // In `translate`, 100% is the tip's own width. On a narrow stage it stops at the edges.
    const beside = pixel[0] > viewport.width / 2 ? "-100% - 10px" : "10px";
    const across = `clamp(${-left}px, ${beside}, ${root.offsetWidth - left}px - 100%)`;
    const down = pixel[1] > viewport.height / 2 ? "calc(-100% - 10px)" : "10px";
    Object.assign(this.#root.style, {
      left: `${left}px`,
      top: `${plot.offsetTop + pixel[1]}px`,
      translate: `${across} ${down}`,
    });
  }

  update() {
    const { scene, dots, painted, step } = this.player;
    const { model } = this.stage;
    const pixel = this.#pointedIn === this.#setting && this.#pixel;
    const row = pixel && this.stage.nearestNewRow(scene, pixel, REACH);
    const dot = row || (pixel && this.stage.nearest(dots, pixel, REACH));
    if (this.#root.hidden !== !dot) this.#root.hidden = !dot;
    if (!dot || !scene) {
      this.#pixel = null;
      return;
    }
    if (row && scene.newRows) {
      const { lines, predictions, cells } = scene.newRows;
      const { name } = scene.classes[predictions[step * lines.length + row.index]];
      const words = [
        `New row, line ${lines[row.index]}`,
        `Predicted ${name}`,
        cells[row.index],
        "",
      ];
      return words.forEach((line, i) => setText(this.#lines[i], line));
    }
    const at = Math.min(step, model?.steps ?? 0) * scene.labels.length + dot.index;
    const predicted = dot.index < 0 ? undefined : model?.predictions[at];
    const { name } = painted[dot.label];
    const spread = dot.index >= 0 && this.player.tools.tool === "look";
    const [x, y] = (spread && scene.places?.subarray(2 * dot.index)) || [dot.x, dot.y];
    const lines = [
      `Class ${name}${scene.heldOut[dot.index] ? " (validation)" : ""}`,
      predicted === undefined ? "" : `Predicted ${scene.classes[predicted].name}`,
      scene.cells
        ? `Point ${(scene.rows[dot.index] + 1).toLocaleString("en")}`
        : `${scene.axes[0]} ${number(x, 10)}, ${scene.axes[1]} ${number(y, 10)}`,
      scene.cells?.[dot.index] ?? "",
    ];
    lines.forEach((line, i) => setText(this.#lines[i], line));
  }
}
