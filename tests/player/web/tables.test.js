/** What the painter does for categories and for one column. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { largestFirst } from "../../../player/web/insets/ranking.js";
import { marksOn } from "../../../player/web/stage/axes.js";
import { withEdits } from "../../../player/web/stage/pending.js";
import { ScoreGrid } from "../../../player/web/stage/score-grid.js";
import { linearModel } from "./models.js";

test("scores are level within a band, and slope along the axis of numbers", () => {
  // Two bands across. The one feature is 10 and 20 at the top, and 0 and 4 at the bottom.
  const lattice = Float32Array.of(10, 20, 0, 4);
  const box = [-0.5, 1.5, 0, 1];
  const model = linearModel([[[1]]], [[1], [-1]], { lattice, features: 1, bands: [2, 0], box });
  const { scores } = new ScoreGrid(model, box, 4).at(0);
  assert.deepEqual([...scores.subarray(0, 5)], [10, 10, 20, 20, 20]);
  assert.deepEqual([...scores.subarray(10, 15)], [5, 5, 12, 12, 12]);
});

test("an axis is marked with the categories in view, or with the curves' own values", () => {
  const bands = ["a", "b", "(unseen)"];
  assert.deepEqual(marksOn({ title: "", bands }, -0.5, 1.5, 9).flat(), [0, "a", 1, "b"]);
  const scores = marksOn({ title: "", bands: [], range: [-2, 2] }, -1, 1, 4);
  assert.deepEqual(
    scores.map(([height]) => height),
    [0, 0.5, 1],
  );
  assert.equal(scores[2][1], "2");
});

test("a ranking keeps a column's categories together, and leaves room for other columns", () => {
  const [values, groups] = [
    [9, 1, -8, 5, 7],
    [0, 0, 0, 1, 2],
  ];
  assert.deepEqual(largestFirst(values, groups, 5, 5), [0, 2, 1, 4, 3]);
  assert.deepEqual(largestFirst(values, groups, 2, 1), [0, 4]);
});

test("a drawing tool finds spread points at their true places", () => {
  const scene = { points: [1.1, 2.1], places: [1, 2], labels: [0], classes: [] };
  assert.equal(withEdits(scene, []).dots[0].x, 1.1);
  assert.equal(withEdits(scene, [], true).dots[0].x, 1);
});
