import assert from "node:assert/strict";
import { test } from "node:test";

import { luminance, onDark } from "../../../player/web/colors.js";

const rgb = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

test("a dim marker stands out from its own region on a dark page, and a bright one is kept", () => {
  const page = rgb("#171614");
  for (const color of ["#0072B2", "#8A3FFC", "#882255", "#117733"]) {
    const region = rgb(color).map((channel, i) => page[i] + 0.24 * (channel - page[i]));
    const contrast = (marker) => (luminance(rgb(marker)) + 0.05) / (luminance(region) + 0.05);
    assert.ok(contrast(color) < 3.5 && contrast(onDark(color)) > 4, color);
  }
  assert.equal(onDark("#e69f00"), "#e69f00");
});
