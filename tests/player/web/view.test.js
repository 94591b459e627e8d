import assert from "node:assert/strict";
import { test } from "node:test";

import { number, percent } from "../../../player/web/dom.js";
import { ticks } from "../../../player/web/stage/axes.js";
import { Viewport, WHOLE, rezoom, roundTo } from "../../../player/web/stage/viewport.js";
import { layoutFor } from "../../../player/web/views/layout.js";

test("a viewport turns places into pixels and back, with y up", () => {
  const viewport = new Viewport([0, 20, -5, 5], [0.5, 1, 0, 1], 500, 100);
  assert.deepEqual(viewport.box, [10, 20, -5, 5]);
  assert.deepEqual([viewport.px(15), viewport.py(4)], [250, 10]);
  assert.deepEqual(viewport.place([123.456, 10.2]), [12.47, 4]);
});

test("with one scale, a stage of any shape shows all of the zoom, and more beside it", () => {
  const stage = (width, height) =>
    new Viewport([0, 20, 0, 8], [0, 0.5, 0, 1], width, height, [0.4, 5]);
  assert.deepEqual(stage(500, 200).box, [-5, 15, 0, 8]);
  assert.deepEqual(stage(100, 200).box, [0, 10, -6, 14]);
  assert.deepEqual(stage(500, 200).inZoom([125, 50]), [0, 0.75]);
  assert.deepEqual(stage(9000, 100).box, stage(500, 100).box);
});

test("rounding leaves no binary noise", () => {
  assert.equal(roundTo(0.1 + 0.2, 0.03), 0.3);
  assert.equal(roundTo(123456, 700), 123500);
  assert.equal(roundTo(5, 0), 5);
});

test("zooming holds its fixed point, and has limits", () => {
  assert.deepEqual(rezoom(WHOLE, 0.5, [1, 0]), [0.5, 1, 0, 0.5]);
  assert.deepEqual(rezoom([0, 0.5, 0, 0.5], 1, [0, 0], [0.1, -0.2]), [0.05, 0.55, -0.1, 0.4]);
  assert.deepEqual(rezoom(WHOLE, 1e-9, [0, 0]), [0, 0.002, 0, 0.002]);
  assert.deepEqual(rezoom(WHOLE, 1e9, [0, 0]), [0, 20, 0, 20]);
});

test("ticks are round, and their labels differ however far from zero they lie", () => {
  const labels = (...range) => ticks(...range).map(([, label]) => label);
  assert.deepEqual(labels(-0.35, 0.35, 4), ["−0.2", "0", "0.2"]);
  assert.deepEqual(labels(1e9, 1e9 + 2, 2), ["1000000000", "1000000001", "1000000002"]);
  assert.deepEqual(labels(0.5e-9, 2.5e-9, 2), ["10⁻⁹", "2×10⁻⁹"]);
  assert.deepEqual(labels(1, 1, 5), []);
});

test("numbers are short, with a true minus sign", () => {
  const values = [0, -0, -1.23456, 99.00000000000001, 123456, 1234567, 0.00001234, NaN, Infinity];
  assert.deepEqual(
    values.map((value) => number(value)),
    ["0", "0", "−1.235", "99", "123500", "1.235×10⁶", "1.234×10⁻⁵", "–", "–"],
  );
  assert.deepEqual([1, 2 / 3, NaN].map(percent), ["100.0%", "66.7%", "–"]);
});

test("the layout follows the player's own room, not only the window's", () => {
  const at = (kind, width, innerWidth, innerHeight) =>
    layoutFor(kind, width, { innerWidth, innerHeight });
  assert.equal(at("playground", 965, 1280, 720), "wide");
  assert.equal(at("step", 420, 1280, 720), "wide");
  assert.equal(at("playground", 585, 900, 720), "tall");
  assert.equal(at("playground", 360, 900, 720), "stacked");
  assert.equal(at("compare", 775, 820, 1180), "tall");
  assert.equal(at("playground", 550, 844, 390), "short");
});
