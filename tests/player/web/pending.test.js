import assert from "node:assert/strict";
import { test } from "node:test";

import { classesWithEdits, withEdits } from "../../../player/web/stage/pending.js";

const CLASSES = ["red", "green", "blue"].map((color, k) => ({
  name: "ABC"[k],
  style: k,
  color,
  count: k + 1,
}));
const SCENE = {
  points: Float64Array.of(0, 0, 1, 0, 0, 3),
  labels: Uint8Array.of(0, 1, 2),
  classes: CLASSES,
  spareClasses: [{ name: "D", style: 3, color: "gold", count: 0 }],
};
const after = (...edits) =>
  withEdits(SCENE, edits).dots.map(({ x, y, label, index }) => `${x},${y} ${label} ${index}`);

test("a point can be moved before Python has it, and the scene stays as it was", () => {
  const add = { kind: "add", style: 2, points: [[1, 0]] };
  const move = { kind: "move", start: [1, 0], end: [5, 5] };
  assert.deepEqual(after(add, move), ["0,0 0 0", "1,0 1 1", "0,3 2 2", "5,5 2 -1"]);
  assert.deepEqual(after(move, { kind: "clear" }, add), ["1,0 2 -1"]);
  assert.deepEqual(after(), ["0,0 0 0", "1,0 1 1", "0,3 2 2"]);
});

test("the eraser is an ellipse in the data's units", () => {
  assert.deepEqual(after({ kind: "erase", path: [[0, 0]], radii: [0.5, 3] }), ["1,0 1 1"]);
});

test("a class is known by its style, whatever has been deleted or merged before it", () => {
  const merge = { kind: "merge_class", style: 0, into: 2 };
  const add = { kind: "add", style: 2, points: [[7, 7]] };
  assert.deepEqual(after({ kind: "delete_class", style: 1 }, add), [
    "0,0 0 0",
    "0,3 2 2",
    "7,7 2 -1",
  ]);
  assert.deepEqual(after(merge), ["0,0 2 0", "1,0 1 1", "0,3 2 2"]);
  const rename = { kind: "rename", style: 1, name: "Z" };
  assert.deepEqual(classesWithEdits(SCENE, [merge, rename]), [
    { name: "Z", style: 1, color: "green", count: 2 },
    { name: "C", style: 2, color: "blue", count: 4 },
  ]);
});

test("a new class can be drawn with before Python has it", () => {
  const added = SCENE.spareClasses[0];
  const edits = [
    { kind: "add_class", style: 3, name: "D" },
    { kind: "add", style: 3, points: [[7, 7]] },
  ];
  const { dots, painted } = withEdits(SCENE, edits);
  assert.equal(painted[dots.at(-1).label], added);
  assert.equal(classesWithEdits(SCENE, edits)[3], added);
});
