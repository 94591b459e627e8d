/** The points and classes as they will be once Python has applied the edits on their way. */

/** @import {ClassStyle, Dot, Edit, Scene} from "../types.js" */

/**
 * Each dot's label is its class's place in `painted`, which has every class that is there now or
 * has been added since, so that no dot changes colour meanwhile.
 * @param {Scene} scene
 * @param {Edit[]} edits
 * @param {boolean} [drawing] Whether a tool is in hand, which needs the points at their true places.
 * @returns {{dots: Dot[], painted: ClassStyle[]}}
 */
export function withEdits(scene, edits, drawing = false) {
  const { labels } = scene;
  const points = (drawing && scene.places) || scene.points;
  let dots = Array.from(labels, (label, index) => {
    return { x: points[2 * index], y: points[2 * index + 1], label, index };
  });
  let painted = scene.classes;
  const labelOf = (/** @type {number} */ style) => painted.findIndex((c) => c.style === style);
  for (const edit of edits) {
    const label = "style" in edit ? labelOf(edit.style) : -1;
    if (edit.kind === "add" && label >= 0) {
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
    } else if (edit.kind === "add_class") {
      painted = withSpare(painted, scene, edit.style);
    } else if (edit.kind === "delete_class") {
      dots = dots.filter((dot) => dot.label !== label);
    } else if (edit.kind === "merge_class" && labelOf(edit.into) >= 0) {
      for (const dot of dots) if (dot.label === label) dot.label = labelOf(edit.into);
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
 * @param {Scene} scene
 * @param {Edit[]} edits
 * @returns {ClassStyle[]} The scene's own list, if no edit is about classes.
 */
export function classesWithEdits(scene, edits) {
  let { classes } = scene;
  for (const edit of edits) {
    if (edit.kind === "add_class") classes = withSpare(classes, scene, edit.style);
    const old = "style" in edit && classes.find(({ style }) => style === edit.style);
    if (!old) continue;
    if (edit.kind === "rename") {
      classes = classes.map((each) => (each === old ? { ...old, name: edit.name } : each));
    } else if (edit.kind === "delete_class") {
      classes = classes.filter((each) => each !== old);
    } else if (edit.kind === "merge_class") {
      classes = classes
        .filter((each) => each !== old)
        .map((each) =>
          each.style === edit.into ? { ...each, count: each.count + old.count } : each,
        );
    }
  }
  return classes;
}

/**
 * @param {ClassStyle[]} classes
 * @param {Scene} scene
 * @param {number} style That of one of the scene's spare classes, which joins them.
 */
function withSpare(classes, scene, style) {
  return [...classes, ...scene.spareClasses.filter((spare) => spare.style === style)];
}
