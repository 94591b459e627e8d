/** The stage's regions and trails as shapes, traced from the same maps that the screen colours. */

/** @import {Place} from "../types.js" */
/** @import {ScoreGrid} from "../stage/score-grid.js" */
/** @import {Drawing} from "../stage/stage.js" */
/** @import {Border} from "../stage/borders.js" */
/** @import {Pen} from "../stage/pen.js" */

import { CLASS_BITS, CONTESTED, UNCLAIMED, UNKNOWN } from "../stage/decoders.js";
import { decoderFor, leads } from "../stage/decoders.js";
import { differenceColors, markDifference, regionColors } from "../stage/layers/regions.js";
import { trailOpacity, trailSteps } from "../stage/layers/trails.js";
import { DASH, HATCH_GAP, LINE, SHADES, css, shadeDepth, shadeLevels } from "../stage/pixels.js";
import { rasterize } from "../stage/raster.js";
import { OUTSIDE, bordersOf, outlinesOf } from "../stage/borders.js";

/** Pixels of a map to a pixel of the figure. */
const FINE = 3;

/**
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid
 * @param {number} step
 */
function mapAt({ viewport, alone }, grid, step, zones = false) {
  const [width, height] = [FINE * viewport.width, FINE * viewport.height];
  const map = new Uint8Array(width * height);
  rasterize(grid.at(step), decoderFor(grid.model, alone, zones), map, width, height);
  return map;
}

/** @type {(drawing: Drawing, map: Uint8Array) => Border[]} */
const traced = ({ viewport }, map) => bordersOf(map, FINE * viewport.width);

/** @type {WeakMap<ScoreGrid, Border[][]>} Each still of an animation has the trails of the last. */
const earlier = new WeakMap();

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintRegions(pen, drawing) {
  const { scene, grid, step, shown, theme } = drawing;
  if (!grid) return;
  const colors = regionColors(drawing);
  const borders = traced(drawing, mapAt(drawing, grid, step, shown.includes("ambiguity")));
  const shaded = shown.includes("confidence");
  for (const k of scene.classes.keys()) {
    const outlines = outlinesOf(borders, (key) => (key & (CLASS_BITS | UNKNOWN)) === k);
    pen.fillStyle = css(shaded ? colors.shades[(k + 1) * SHADES - 1] : colors.tints[k]);
    trace(pen, outlines);
    pen.fill();
  }
  if (shaded) fade(pen, drawing, grid);
  hatchZones(pen, drawing, borders, css(colors.hatch));
  outline(pen, borders, css(colors.line), LINE);

  pen.save();
  if (scene.kind === "step" && step > 0) {
    pen.setLineDash([DASH, DASH]);
    outline(pen, traced(drawing, mapAt(drawing, grid, step - 1)), css(colors.line), LINE);
    pen.setLineDash([]);
  }
  const known = earlier.get(grid) ?? [];
  earlier.set(grid, known);
  trailSteps(drawing).forEach((at, i, { length }) => {
    pen.globalAlpha = trailOpacity(length - 1 - i);
    outline(pen, (known[i] ??= traced(drawing, mapAt(drawing, grid, at))), theme.text, 1);
  });
  pen.restore();
}

/**
 * Stripes where two runs give different classes.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Drawing[]} pair
 */
export function paintDifference(pen, drawing, pair) {
  const [one, other] = pair.map((run) => run.grid && mapAt(run, run.grid, run.step));
  if (!one || !other) return;
  const colors = differenceColors(drawing);
  const borders = traced(
    drawing,
    one.map((key, i) => markDifference(key, other[i])),
  );
  pen.fillStyle = css(colors.tints[1]);
  trace(pen, outlinesOf(borders, Boolean));
  pen.fill();
  hatchZones(pen, drawing, borders, css(colors.hatch));
  outline(pen, borders, css(colors.line), LINE);
}

/**
 * Takes the deepest shade down a level at a time, by veils over where the lead is smaller.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid
 */
function fade(pen, { viewport: { width, height }, alone, theme }, grid) {
  const levels = new Uint8Array(width * height);
  shadeLevels(leads(grid, alone), grid.gain, levels, width);
  const borders = bordersOf(levels, width);
  pen.save();
  pen.fillStyle = theme.background;
  for (let level = SHADES - 1; level > 0; level--) {
    const outlines = outlinesOf(borders, (key) => key < level);
    pen.globalAlpha = 1 - shadeDepth(level - 1) / shadeDepth(level);
    trace(pen, outlines, 1);
    pen.fill();
  }
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Border[]} borders
 * @param {string} color
 */
function hatchZones(pen, { viewport }, borders, color) {
  for (const zone of [CONTESTED, UNCLAIMED]) {
    const outlines = outlinesOf(borders, (key) => (key & (zone | UNKNOWN)) === zone);
    if (!outlines.length) continue;
    pen.save();
    trace(pen, outlines);
    pen.clip();
    hatch(pen, viewport, zone === UNCLAIMED, color);
    pen.restore();
  }
}

/**
 * Covers a rectangle with stripes or dots, which the caller clips.
 * @param {Pen} pen
 * @param {{width: number, height: number}} size
 * @param {boolean} dotted
 * @param {string} color
 */
export function hatch(pen, { width, height }, dotted, color) {
  pen.beginPath();
  for (let y = 1; y < height + (dotted ? 0 : width); y += HATCH_GAP) {
    pen.moveTo(0, y);
    pen.lineTo(width, dotted ? y : y - width);
  }
  pen.setLineDash(dotted ? [2, HATCH_GAP - 2] : []);
  Object.assign(pen, { strokeStyle: color, lineWidth: dotted ? 2 : 1 }).stroke();
}

/**
 * A line wherever two classes meet.
 * @param {Pen} pen
 * @param {Border[]} borders
 * @param {string} color
 * @param {number} lineWidth
 */
function outline(pen, borders, color, lineWidth) {
  const between = borders.filter(({ left, right }) => {
    const known = left !== OUTSIDE && right !== OUTSIDE && !((left | right) & UNKNOWN);
    return known && (left ^ right) & CLASS_BITS;
  });
  trace(
    pen,
    between.map(({ points }) => points),
  );
  Object.assign(pen, { strokeStyle: color, lineWidth, lineJoin: "round" }).stroke();
}

/**
 * @param {Pen} pen
 * @param {Place[][]} lines In a map's pixels.
 */
function trace(pen, lines, scale = FINE) {
  pen.beginPath();
  for (const line of lines) {
    line.forEach(([x, y], i) => pen[i ? "lineTo" : "moveTo"](x / scale, y / scale));
  }
}
