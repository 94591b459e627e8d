import assert from "node:assert/strict";
import { test } from "node:test";

import * as decoders from "../../../player/web/stage/decoders.js";
import { ScoreGrid } from "../../../player/web/stage/score-grid.js";
import { whereAsked } from "../../../player/web/stage/overlays.js";
import { edgesOf, rasterize } from "../../../player/web/stage/raster.js";
import { ALL_PAIRS, BOX, ONE_VS_ALL, linearModel, randomNumbers } from "./models.js";

const { CONTESTED, UNCLAIMED, UNKNOWN, classDecoder, decidingColumns, leads } = decoders;
const decide = (decode, ...scores) => decode(Float32Array.from(scores), 0, 0, 0) & 255;
const PLANES = [
  [0, 1, 0],
  [0, 0, 1],
  [0.5, 0, 0],
];

test("a grid holds each step's scores, top row first", () => {
  const grid = new ScoreGrid(linearModel([PLANES, [...PLANES].reverse()]), BOX, 2);
  assert.deepEqual([...grid.at(0).scores.subarray(0, 6)], [-1, 1, 0.5, 0, 1, 0.5]);
  assert.deepEqual([...grid.at(1).scores.subarray(-3)], [0.5, -1, 1]);
});

test("a linear model reaches beyond its lattice, and a curved one does not", () => {
  const wider = [-3, 3, -3, 3];
  assert.equal(new ScoreGrid(linearModel([PLANES]), wider, 2).at(0).scores[0], -3);
  const curved = linearModel([[[2]]], [[1]], {
    size: 3,
    nodes: [
      [-1, 0, 1],
      [1, 0, -1],
    ],
    smooth: false,
    features: 1,
    lattice: Float32Array.of(0, 0, 0, 0, 4, 0, 0, 0, 0),
  });
  const { scores } = new ScoreGrid(curved, wider, 2).at(0);
  assert.deepEqual([scores[0], scores[4]], [NaN, 8]);
  assert.equal(new ScoreGrid(curved, [-0.5, 0.5, -0.5, 0.5], 2).at(0).scores[0], 2);
});

test("a cubic is exact between nodes that are unevenly spaced", () => {
  const across = [-9, -3, -1, 0, 1, 4, 10];
  const down = across.toReversed();
  const cubic = (x, y) => x ** 3 - 2 * x * y * y + y;
  const lattice = Float32Array.from(down.flatMap((y) => across.map((x) => cubic(x, y))));
  const model = linearModel([[[1]]], [[1]], {
    size: 7,
    nodes: [across, down],
    features: 1,
    lattice,
  });
  const { scores } = new ScoreGrid(model, [-8, 8, -2, 2], 8).at(0);
  scores.forEach((score, node) => {
    const expected = cubic(2 * (node % 9) - 8, 2 - Math.floor(node / 9) / 2);
    assert.ok(Math.abs(score - expected) < 1e-3);
  });
});

test("the highest score wins, the first of equals, and claims are counted", () => {
  const model = linearModel([PLANES]);
  const [plain, zoned] = [classDecoder(model, false), classDecoder(model, true)];
  assert.equal(decide(plain, -3, -1, -2), 1);
  assert.equal(decide(plain, 1, 2, 2), 1);
  assert.equal(decide(plain, NaN, NaN, NaN), UNKNOWN);
  assert.equal(decide(zoned, -3, -1, -2), 1 | UNCLAIMED);
  assert.equal(decide(zoned, 3, -1, 2), 0 | CONTESTED);
  assert.equal(decide(zoned, -3, -1, 2), 2);
});

test("votes win over scores, and the summed score breaks a tie", () => {
  const decode = classDecoder(linearModel([PLANES], ALL_PAIRS), true);
  assert.equal(decide(decode, 0.1, 0.1, 100), 0);
  assert.equal(decide(decode, 1, -2, 5), 1 | CONTESTED);
  assert.equal(decide(decode, 1, -9, 2), 2 | CONTESTED);
  assert.equal(decide(decode, NaN, NaN, NaN), UNKNOWN);
});

test("a class with no points neither wins, claims, votes nor narrows a lead", () => {
  const contenders = Uint8Array.of(1, 2);
  const rest = linearModel([PLANES], ONE_VS_ALL, { contenders });
  assert.equal(decide(classDecoder(rest, true), 9, 1, -1), 1);
  const grid = { model: rest, scores: Float32Array.of(9, 1, -1), columns: 3, nodes: 1 };
  assert.deepEqual([...leads(grid, null)], [2]);

  const deciding = Int8Array.of(0, 0, 0, 0, 0, 1, 0, 0, -1);
  const pairs = linearModel([PLANES], ALL_PAIRS, { contenders, deciding });
  assert.equal(decide(classDecoder(pairs, true), 9, 9, -1), 2);
  assert.deepEqual([...leads({ ...grid, model: pairs }, null)], [1]);
  assert.deepEqual(decidingColumns(pairs), [2]);
});

test("the raster's short cuts give what deciding every pixel would", () => {
  const random = randomNumbers(7);
  const [width, height] = [61, 47];
  for (let trial = 0; trial < 40; trial++) {
    const rows = PLANES.map(() => [0.3 * random(), random(), random()]);
    const model = linearModel([rows], trial % 2 ? ALL_PAIRS : ONE_VS_ALL);
    const decode = classDecoder(model, true);
    const map = new Uint8Array(width * height).fill(255);
    rasterize(new ScoreGrid(model, BOX, 4).at(0), decode, map, width, height);
    const expected = map.map((_, i) => {
      const x = (2 * (i % width) + 1) / width - 1;
      const y = 1 - (2 * Math.floor(i / width) + 1) / height;
      return decide(decode, ...rows.map(([bias, a, b]) => bias + a * x + b * y));
    });
    assert.deepEqual(map, expected);
  }
});

test("a glide blends the weights as they would be at length 1", () => {
  const model = linearModel([[[1, 0, 0]], [[-1, 0, 0]]], [[1]], { unit: [1, 3], gain: [2, 4] });
  const grid = new ScoreGrid(model, BOX, 1);
  assert.deepEqual(
    [0, 0.25, 0.5, 1].map((at) => grid.at(at).scores[0]),
    [1, 0, -0.5, -1],
  );
  assert.equal(grid.at(0.5).gain, 3);
});

test("a hierarchy's later question is only asked on its parent's side", () => {
  const model = linearModel([PLANES], ONE_VS_ALL, { within: [[], [[0, -1]], []] });
  const decode = decoders.sideDecoder(model, 1);
  assert.deepEqual(
    [decide(decode, -1, 1), decide(decode, -1, -1), decide(decode, 1, 1)],
    [0, 1, UNKNOWN],
  );
  const grid = new ScoreGrid(model, BOX, 4).at(0);
  const kept = (column, from, to) =>
    whereAsked(grid, { width: 100, height: 80 }, column, [from, 40], [to, 40])?.map(([x]) => x);
  assert.deepEqual(kept(1, 25, 75), [25, 50]);
  assert.deepEqual(kept(1, 75, 25), [50, 25]);
  assert.equal(kept(1, 60, 75), undefined);
  assert.deepEqual(kept(0, 60, 75), [60, 75]);
});

test("edges lie between classes, not between zones or beside the unknown", () => {
  const row = [0, CONTESTED, 1, 1, UNKNOWN];
  assert.deepEqual(edgesOf(Uint8Array.from([...row, ...row]), 5, 1), [1]);
});
