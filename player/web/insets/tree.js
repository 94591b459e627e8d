/** The hierarchy as a diagram, root on the left, with the probed place's path lit. */

/** @import {Model, Scene, Tree} from "../types.js" */

import { markerShape, number, setText, svg } from "../dom.js";

const [ROW, LEVEL, LETTER] = [40, 96, 9];
/** Half the width of a question's label. */
const PILL = 43;

/** @type {(tree: Tree) => number} */
const depth = (tree) => (typeof tree === "number" ? 0 : 1 + Math.max(...tree.sides.map(depth)));

/**
 * @param {Scene} scene
 * @param {Model} model
 * @param {Tree} tree
 * @returns {import("../views/side.js").Inset}
 */
export function treeDiagram({ classes, probe }, { code, contenders, classifiers }, tree) {
  const columns = classifiers.length;
  const longest = Math.max(...classes.map(({ name }) => name.length));
  const [width, height] = [
    PILL + 2 + depth(tree) * LEVEL + 20 + LETTER * longest,
    contenders.length * ROW,
  ];
  const root = svg("svg", {
    class: "bl-tree",
    viewBox: `0 0 ${width} ${height}`,
    style: `width: clamp(${width / 14}em, 100%, ${width / 11}em)`,
    role: "img",
    "aria-label": `The tree's questions, from the root: ${classifiers.join("; ")}`,
  });
  /** @type {((step: number, scores: Float64Array, winner: number) => void)[]} */
  const updates = [];
  let leaves = 0;

  /** @type {(node: Tree, x: number) => number} Draws a subtree and gives the height of its root. */
  const draw = (node, x) => {
    if (typeof node === "number") {
      const y = ROW * (leaves++ + 0.5);
      const marker = svg(
        "g",
        { transform: `translate(${x} ${y}) scale(6)` },
        markerShape(classes[node]),
      );
      const name = svg("text", { x: x + 13, y }, classes[node].name);
      root.append(marker, name);
      updates.push((_, __, winner) => name.classList.toggle("bl-lit", winner === node));
      return y;
    }
    const { column, sides } = node;
    const ends = sides.map((side) => draw(side, x + LEVEL));
    const y = (ends[0] + ends[1]) / 2;
    ends.forEach((end, side) => {
      const branch = svg("path", { d: `M${x} ${y}V${end}h${LEVEL - 10}` });
      // The sign lies left of its corner, where no other branch or label comes.
      root.prepend(branch, svg("text", { x: x - 15, y: end }, side ? "−" : "+"));
      updates.push((_, __, winner) => {
        branch.classList.toggle("bl-lit", code[winner * columns + column] === (side ? -1 : 1));
      });
    });
    const score = svg("tspan");
    const question = svg("text", { x, y, "text-anchor": "middle" }, `#${column + 1}`, score);
    root.append(
      svg("rect", { x: x - PILL, y: y - 10, width: 2 * PILL, height: 20, rx: 10 }),
      question,
    );
    updates.push((step, scores) =>
      setText(score, `: ${number(scores[step * columns + column], 3)}`),
    );
    return y;
  };
  draw(tree, PILL + 2);
  return {
    nodes: [root],
    seek(step) {
      if (probe) updates.forEach((update) => update(step, probe.scores, probe.winner[step]));
    },
  };
}
