import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock, secondsOfStep } from "../../../player/web/controls/clock.js";
import { StepAxis } from "../../../player/web/insets/step-axis.js";

const PACE = { positions: [0, 0.5, 1, 101], seconds: [0, 2, 3, 4] };

test("the automatic pace reaches each position on time, and stops at the end", () => {
  const clock = new Clock();
  const seen = [1, 1.5, 1, 9].map((seconds) => {
    clock.follow(seconds, PACE);
    return `${clock.position} ${clock.step}`;
  });
  assert.deepEqual(seen, ["0.25 0", "0.75 1", "51 51", "101 101"]);
  assert.equal(secondsOfStep(PACE, 0), 3);
});

test("a single step glides, either way, and ends exactly on the step", () => {
  const clock = new Clock();
  for (const step of [1, 0]) {
    clock.goTo(step, true);
    clock.catchUp(0.2);
    assert.ok(clock.position > 0 && clock.position < 1);
    clock.catchUp(0.3);
    assert.equal(clock.position, step);
  }
});

test("fixed speeds keep time, and only slow ones glide", () => {
  for (const speed of [1, 5, 15, 60, 1000]) {
    const clock = new Clock();
    let lag = 0;
    for (let frame = 0; frame < 180; frame++) {
      clock.tick(1 / 60, speed, 2000);
      lag = Math.max(lag, clock.step - clock.position);
    }
    assert.equal(clock.step, Math.min(3 * speed, 2000));
    assert.ok(speed > 5 ? lag === 0 : lag > 0 && lag < 1.2, `${speed}: ${lag}`);
  }
});

test("each doubling is as wide as step 1 on the logarithmic axis", () => {
  const [log, plain] = [true, false].map((kind) => new StepAxis([...Array(9).keys()], kind));
  assert.deepEqual(
    [0, 0.5, 1, 2, 8].map((at) => log.share(at)),
    [0, 0.125, 0.25, 0.5, 1],
  );
  assert.deepEqual(
    [0, 0.25, 0.75, 1].map((share) => log.stepAt(share)),
    [0, 1, 4, 8],
  );
  assert.deepEqual([plain.share(2), plain.stepAt(0.75)], [0.25, 6]);
  assert.equal(new StepAxis([0], true).share(0), 0);
});
