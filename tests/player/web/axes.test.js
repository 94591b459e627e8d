import assert from "node:assert/strict";
import { test } from "node:test";

import { StepAxis } from "../../../player/web/insets/step-axis.js";
import { ValueAxis } from "../../../player/web/insets/value-axis.js";

const labels = (axis, most) =>
  axis
    .ticks(most)
    .map(([, label]) => label)
    .join(" ");
const upright = (values, log, percent) => new ValueAxis({ series: [{ values }], percent }, log);

test("a thinned run's steps lie at their true places", () => {
  const axis = new StepAxis([0, 1, 10, 100], false);
  assert.deepEqual([axis.share(2), axis.share(2.5), axis.stepAt(0.5)], [0.1, 0.55, 2]);
  assert.equal(labels(axis, 5), "0 20 40 60 80 100");
  assert.equal(labels(new StepAxis([0, 300], true), 8), "0 1 3 10 30 100 300");
  assert.equal(labels(new StepAxis([0, 1], false), 8), "0 1");
});

test("a loss is charted from zero, and an accuracy no further than 100%", () => {
  assert.equal(labels(upright([2, 1], false), 5), "0 0.5 1 1.5 2");
  assert.equal(labels(upright([0.3, 1], false, true), 4), "40% 60% 80% 100%");
  assert.equal(labels(upright([1, 1], false, true), 6), "98% 99% 100%");
});

test("a logarithmic axis has round ticks over any range, and puts a zero below itself", () => {
  assert.equal(labels(upright([1.1, 0.09], true), 5), "0.1 0.2 0.5 1");
  assert.equal(labels(upright([1, 1e-30], true), 4), "10⁻²⁷ 10⁻¹⁸ 10⁻⁹ 1");
  assert.equal(labels(upright([0.62, 0.49], true), 4), "0.5 0.55 0.6");
  assert.equal(upright([1, 0.1, 0], true).share(0), -1);
});
