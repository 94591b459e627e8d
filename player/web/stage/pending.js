/** The points and classes as they will be once Python has applied the edits on their way. */

/** @import {ClassStyle, Dot, Edit, Scene} from "../types.js" */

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
    } else if (edit.kind === "delete_class") {
      dots = dots.filter(({ label }) => label !== edit.label);
      for (const dot of dots) dot.label = labelAfter(dot.label, edit.label);
    } else if (edit.kind === "merge_class") {
      for (const dot of dots) {
        dot.label = labelAfter(dot.label === edit.label ? edit.into : dot.label, edit.label);
      }
    }
  }
  return dots;
}

/**
 * Later classes move up when one is removed.
 * @param {number} label
 * @param {number} removed
 */
export function labelAfter(label, removed) {
  return label > removed ? label - 1 : label;
}

/**
 * A colour and shape belong to a place in the list, so only names and counts move.
 * @param {ClassStyle[]} classes
 * @param {Edit[]} edits
 * @returns {ClassStyle[]}
 */
export function classesWithEdits(classes, edits) {
  const entries = classes.map(({ name, count }) => ({ name, count }));
  for (const edit of edits) {
    const entry = "label" in edit && entries[edit.label];
    if (!entry) continue;
    if (edit.kind === "rename") entry.name = edit.name;
    if (edit.kind === "merge_class" && entries[edit.into]) entries[edit.into].count += entry.count;
    if (edit.kind === "merge_class" || edit.kind === "delete_class") entries.splice(edit.label, 1);
  }
  return entries.map((entry, k) => ({ ...classes[k], ...entry }));
}
