import assert from "node:assert/strict";
import { test } from "node:test";

import { rotated, shifted } from "../../../player/web/views/dragging.js";
import { clip, crossings, dot, mixed } from "../../../player/web/views/geometry.js";

const WEIGHTS = [
  [1, 2, 0],
  [-1, 0, 2],
  [3, 1, 1],
];
const MIX = [1, -1, 0]; // The boundary 2 + 2x - 2y = 0.

test("a shifted boundary follows the pointer, and only its own biases change", () => {
  assert.deepEqual(shifted(WEIGHTS, MIX, [1, 0, 1], [1, 2, 1]), [
    [-1, 2, 0],
    [1, 0, 2],
    [3, 1, 1],
  ]);
});

test("a turned boundary keeps its pivot and steepness, and passes through the pointer", () => {
  const [pivot, to] = [
    [1, 0, 1],
    [1, 5, 2],
  ];
  const line = mixed(MIX, rotated(WEIGHTS, MIX, pivot, [1, 1, 2], to));
  for (const error of [dot(line, pivot), dot(line, to), Math.hypot(line[1], line[2]) - 8 ** 0.5]) {
    assert.ok(Math.abs(error) < 1e-5);
  }
  assert.ok(line[2] < 0);
});

test("polygons and segments are cut where a value is zero", () => {
  const triangle = [
    [0, 0],
    [4, 0],
    [0, 4],
  ];
  const value = ([x]) => x - 1;
  assert.equal(clip(triangle, value).join(" "), "1,0 4,0 1,3");
  assert.equal(clip(triangle.slice(0, 2), value).join(" "), "1,0 4,0");
  assert.equal(crossings(triangle, value).join(" "), "1,0 1,3");
  assert.equal(clip(triangle, () => -1).length, 0);
});
