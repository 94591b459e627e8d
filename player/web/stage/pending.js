/** The points as they will be once Python has applied the edits on their way. */

/** @import {Dot, Edit, Scene} from "../types.js" */

/**
 * @param {Scene} scene
 * @param {Edit[]} edits
 * @returns {Dot[]}
 */
export function withEdits({ points, labels }, edits) {
  let dots = Array.from(labels, (label, index) => {
    return { x: points[2 * index], y: points[2 * index + 1], label, index };
  });
  for (const edit of edits) {
    if (edit.kind === "add") {
      dots = dots.concat(edit.points.map(([x, y]) => ({ x, y, label: edit.label, index: -1 })));
    } else if (edit.kind === "erase") {
      const [rx, ry] = edit.radii;
      dots = dots.filter((dot) =>
        edit.path.every(([x, y]) => ((dot.x - x) / rx) ** 2 + ((dot.y - y) / ry) ** 2 > 1),
      );
    } else if (edit.kind === "move") {
      const dot = dots.findLast(({ x, y }) => x === edit.start[0] && y === edit.start[1]);
      if (dot) [dot.x, dot.y] = edit.end;
    } else if (edit.kind === "clear") {
      dots = [];
    }
  }
  return dots;
}
