/** The points and classes as they will be once Python has applied the edits on their way. */

/** @import {ClassStyle, Dot, Edit, Scene} from "../types.js" */

/**
 * Each dot's label is its class's place in `painted`, which has every class that is there now or
 * has been added since, so that no dot changes colour meanwhile.
 * @param {Scene} scene
 * @param {Edit[]} edits
 * @returns {{dots: Dot[], painted: ClassStyle[]}}
 */
export function withEdits({ points, labels, classes }, edits) {
  let dots = Array.from(labels, (label, index) => {
    return { x: points[2 * index], y: points[2 * index + 1], label, index };
  });
  let [painted, places] = [classes, [...classes.keys()]];
  for (const edit of edits) {
    const label = "label" in edit ? places[edit.label] : 0;
    if (label === undefined) continue;
    if (edit.kind === "add") {
      dots = dots.concat(edit.points.map(([x, y]) => ({ x, y, label, index: -1 })));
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
    } else if (edit.kind === "add_class" && edit.new) {
      [painted, places] = [
        [...painted, edit.new],
        [...places, painted.length],
      ];
    } else if (edit.kind === "delete_class") {
      dots = dots.filter((dot) => dot.label !== label);
      places = places.toSpliced(edit.label, 1);
    } else if (edit.kind === "merge_class") {
      for (const dot of dots) if (dot.label === label) dot.label = places[edit.into] ?? label;
      places = places.toSpliced(edit.label, 1);
    }
  }
  return { dots, painted };
}

/** @type {(some: Dot[], others: Dot[]) => boolean} */
export const sameDots = (some, others) =>
  some.length === others.length &&
  some.every(({ x, y, label, index }, i) => {
    const other = others[i];
    return x === other.x && y === other.y && label === other.label && index === other.index;
  });

/**
 * Later classes move up when one is removed.
 * @param {number} label
 * @param {number} removed
 */
export function labelAfter(label, removed) {
  return label > removed ? label - 1 : label;
}

/**
 * @param {ClassStyle[]} classes
 * @param {Edit[]} edits
 * @returns {ClassStyle[]} The same list, if no edit is about classes.
 */
export function classesWithEdits(classes, edits) {
  for (const edit of edits) {
    if (edit.kind === "add_class" && edit.new) classes = [...classes, edit.new];
    const old = "of" in edit && classes[edit.label];
    if (!old) continue;
    if (edit.kind === "rename") classes = classes.with(edit.label, { ...old, name: edit.name });
    if (edit.kind === "merge_class" && classes[edit.into]) {
      const into = classes[edit.into];
      classes = classes.with(edit.into, { ...into, count: into.count + old.count });
    }
    if (edit.kind !== "rename") classes = classes.toSpliced(edit.label, 1);
  }
  return classes;
}
