import assert from "node:assert/strict";
import { test } from "node:test";

import { OUTSIDE, bordersOf, outlinesOf } from "../../../player/web/stage/borders.js";

const [WIDTH, HEIGHT] = [90, 70];

function mapOf(keyAt) {
  const key = (_, i) => keyAt((i % WIDTH) + 0.5, Math.floor(i / WIDTH) + 0.5);
  return Uint8Array.from({ length: WIDTH * HEIGHT }, key);
}

/** How often the loops wind round a place, as a fill counts it. */
function winding(loops, x, y) {
  let turns = 0;
  for (const loop of loops) {
    loop.forEach(([ax, ay], i) => {
      const [bx, by] = loop[(i + 1) % loop.length];
      if (ay <= y !== by <= y && x < ax + ((y - ay) * (bx - ax)) / (by - ay))
        turns += by > ay ? 1 : -1;
    });
  }
  return turns;
}

test("a straight boundary at any angle is one segment", () => {
  for (let angle = 0; angle < Math.PI; angle += 0.07) {
    const map = mapOf((x, y) => +((x - 44.3) * Math.cos(angle) + (y - 35.2) * Math.sin(angle) > 0));
    const inner = bordersOf(map, WIDTH).filter((b) => b.left !== OUTSIDE && b.right !== OUTSIDE);
    assert.deepEqual(
      inner.map(({ points }) => points.length),
      [2],
    );
  }
});

test("outlines tile the map and hold its keys, through islands, holes and junctions", () => {
  const shapes = {
    plain: () => 1,
    rings: (x, y) => Math.floor(Math.hypot(x - 45, y - 35) / 9) % 3,
    chequers: (x, y) => (Math.floor(x / 10) + Math.floor(y / 10)) % 2,
    waves: (x, y) => Math.floor(1.5 + 1.4 * Math.sin(x / 9) * Math.cos(y / 7 + x / 30)),
  };
  for (const [name, keyAt] of Object.entries(shapes)) {
    const borders = bordersOf(mapOf(keyAt), WIDTH);
    const areas = [0, 1, 2].map((k) => outlinesOf(borders, (key) => key === k));
    for (let y = 0.503; y < HEIGHT; y++) {
      for (let x = 0.501; x < WIDTH; x++) {
        const owners = [0, 1, 2].filter((k) => winding(areas[k], x, y));
        assert.equal(owners.length, 1, `${name} at ${x}, ${y}`);
        const near = [-1, 0, 1].flatMap((u) => [-1, 0, 1].map((v) => keyAt(x + u, y + v)));
        assert.ok(near.includes(owners[0]), `${name} at ${x}, ${y}`);
      }
    }
  }
});
