/** The hierarchy as a diagram, root on the left, with the probed place's path lit. */

/** @import {Probe} from "../../types.js" */
/** @import {Drawn, Part, Subject} from "../registry.js" */

import { el, markerShape, number, setText, svg } from "../../dom.js";
import { measure } from "../../stage/pen.js";
import { key } from "../parts.js";
import { register } from "../registry.js";
import { roomFor, verdict } from "../verdict.js";

/** @typedef {number | {column: number, sides: [Tree, Tree]}} Tree A class, or a question. */

const [ROW, LEVEL] = [40, 96];
/** Half the width of a question's label. */
const PILL = 43;
/** A little larger than the names are, since the page's own font may be wider. */
const NAME_FONT = "700 14px Arial, sans-serif";

/** @type {(attributes: Record<string, string | number>, ...words: (Node | string)[]) => SVGElement} */
const label = (attributes, ...words) => svg("text", { dy: "0.35em", ...attributes }, ...words);

/** @type {(tree: Tree) => number} */
const depth = (tree) => (typeof tree === "number" ? 0 : 1 + Math.max(...tree.sides.map(depth)));

/**
 * @param {{tree: Tree, probe: Probe | null}} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function hierarchy({ tree, probe }, subject) {
  const { model, saved } = subject;
  const picture = diagram(tree, probe, subject);
  const { nodes, seek } = probe ? verdict(probe, subject, picture) : picture;
  if (saved && probe) nodes.push(key({ "bl-path": "the probe's path, with its scores" }));
  if (saved)
    nodes.push(...model.classifiers.map((name, j) => el("p", {}, `#${j + 1} asks: ${name}`)));
  const room = roomFor(probe, subject);
  return { title: "The tree of questions", shrinks: true, room, nodes, seek };
}

/**
 * @param {Tree} tree
 * @param {Probe | null} probe
 * @param {Subject} subject
 * @returns {Part}
 */
function diagram(tree, probe, { scene: { classes }, model: { code, contenders, classifiers } }) {
  const columns = classifiers.length;
  const longest = Math.max(...classes.map(({ name }) => measure(name, NAME_FONT).width));
  const [width, height] = [
    PILL + 2 + depth(tree) * LEVEL + 20 + Math.ceil(longest),
    contenders.length * ROW,
  ];
  const root = svg("svg", {
    class: "bl-tree",
    viewBox: `0 0 ${width} ${height}`,
    style: `--width: ${width}`,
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
      const name = label({ x: x + 13, y }, classes[node].name);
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
      root.prepend(branch, label({ x: x - 15, y: end }, side ? "−" : "+"));
      updates.push((_, __, winner) => {
        branch.classList.toggle("bl-lit", code[winner * columns + column] === (side ? -1 : 1));
      });
    });
    const score = svg("tspan");
    const question = label({ x, y, "text-anchor": "middle" }, `#${column + 1}`, score);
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

register("tree", hierarchy);
