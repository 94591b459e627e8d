/** A few short lines over the plot, in the corner where they hide the fewest points. */

/** @import {Dot} from "../types.js" */
/** @import {Viewport} from "./viewport.js" */

import { el, setText } from "../dom.js";
import { Memos } from "./memo.js";

/** The caption has the bottom left corner. */
const CORNERS = ["top left", "top right", "bottom right"];
/** About as many pixels as the lines take. Measuring them would force a layout while playing. */
const [WIDTH, HEIGHT] = [200, 48];

export class CornerNote {
  root = el("p", { class: "bl-corner", "data-testid": "corner" });
  #memos = new Memos();

  /**
   * @param {string} words " · " parts the lines.
   * @param {Dot[]} dots
   * @param {Viewport} viewport
   */
  show(words, dots, viewport) {
    setText(this.root, words.replaceAll(" · ", "\n"));
    if (!words) return;
    this.#memos.get("corner", [dots, viewport.key], () => {
      const hidden = CORNERS.map((corner) => dots.filter(isUnder(corner, viewport)).length);
      this.root.dataset.corner = CORNERS[hidden.indexOf(Math.min(...hidden))];
    });
  }
}

/** @type {(corner: string, viewport: Viewport) => (dot: Dot) => boolean} */
const isUnder = (corner, viewport) => (dot) => {
  const [x, y] = [viewport.px(dot.x), viewport.py(dot.y)];
  const across = corner.endsWith("left") ? x : viewport.width - x;
  const down = corner.startsWith("top") ? y : viewport.height - y;
  // A small stage has smaller type.
  const width = Math.min(WIDTH, 0.4 * viewport.width);
  const height = Math.min(HEIGHT, 0.22 * viewport.height);
  return Math.min(across, down) >= 0 && across < width && down < height;
};
