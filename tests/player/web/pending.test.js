import assert from "node:assert/strict";
import { test } from "node:test";

import { classesWithEdits, withEdits } from "../../../player/web/stage/pending.js";

const CLASSES = ["red", "green", "blue"].map((color, k) => ({
  name: "ABC"[k],
  color,
  count: k + 1,
}));
const SCENE = {
  points: Float64Array.of(0, 0, 1, 0, 0, 3),
  labels: Uint8Array.of(0, 1, 2),
  classes: CLASSES,
};
const after = (...edits) =>
  withEdits(SCENE, edits).dots.map(({ x, y, label, index }) => `${x},${y} ${label} ${index}`);

test("a point can be moved before Python has it, and the scene stays as it was", () => {
  const add = { kind: "add", label: 2, points: [[1, 0]] };
  const move = { kind: "move", start: [1, 0], end: [5, 5] };
  assert.deepEqual(after(add, move), ["0,0 0 0", "1,0 1 1", "0,3 2 2", "5,5 2 -1"]);
  assert.deepEqual(after(move, { kind: "clear" }, add), ["1,0 2 -1"]);
  assert.deepEqual(after(), ["0,0 0 0", "1,0 1 1", "0,3 2 2"]);
});

test("the eraser is an ellipse in the data's units", () => {
  assert.deepEqual(after({ kind: "erase", path: [[0, 0]], radii: [0.5, 3] }), ["1,0 1 1"]);
});

test("later classes move up when one is deleted or merged, and keep their colours", () => {
  const merge = { kind: "merge_class", label: 0, of: "A", into: 2 };
  const add = { kind: "add", label: 1, points: [[7, 7]] };
  assert.deepEqual(after({ kind: "delete_class", label: 1, of: "B" }, add), [
    "0,0 0 0",
    "0,3 2 2",
    "7,7 2 -1",
  ]);
  assert.deepEqual(after(merge), ["0,0 2 0", "1,0 1 1", "0,3 2 2"]);
  const rename = { kind: "rename", label: 0, of: "B", name: "Z" };
  assert.deepEqual(classesWithEdits(CLASSES, [merge, rename]), [
    { name: "Z", color: "green", count: 2 },
    { name: "C", color: "blue", count: 4 },
  ]);
});

test("a new class can be drawn with before Python has it", () => {
  const added = { name: "D", color: "gold", count: 0 };
  const edits = [
    { kind: "add_class", new: added },
    { kind: "add", label: 3, points: [[7, 7]] },
  ];
  const { dots, painted } = withEdits(SCENE, edits);
  assert.equal(painted[dots.at(-1).label], added);
  assert.equal(classesWithEdits(CLASSES, edits)[3], added);
});
