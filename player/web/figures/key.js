/** A figure's key: every class, and every kind of mark that the picture can hold. */

/** @import {Model, Scene} from "../types.js" */
/** @import {Sprite} from "../stage/markers.js" */
/** @import {Drawing} from "../stage/stage.js" */
/** @import {Pen} from "../stage/pen.js" */
/** @import {Entry} from "./sheet.js" */

import { number } from "../dom.js";
import { markedPlace } from "../stage/layers/marks.js";
import { CURVE_WIDTH } from "../stage/layers/curves.js";
import { ELLIPSE_KEY, ELLIPSE_WIDTH, EXACT_DASHES, EXACT_WIDTH } from "../stage/layers/exact.js";
import { exactOf } from "../stage/layers/exact.js";
import { paintHalo, pullKey } from "../stage/layers/halos.js";
import { MARGIN_WIDTH, marginKeys, marginsOf } from "../stage/layers/margins.js";
import { UNSEEN } from "../stage/layers/points.js";
import { differenceColors, regionColors } from "../stage/layers/regions.js";
import { Markers } from "../stage/markers.js";
import { showsOneBoundary } from "../stage/one-boundary.js";
import { MANY, arrowAlongX, drawCrosshair, sideColor } from "../stage/overlays.js";
import { Colors, DASH, LINE, SHADES, css } from "../stage/pixels.js";
import { hatch } from "./regions.js";
import { PAPER } from "./sheet.js";

/** @typedef {Entry["sample"]} Sample */

const [WIDTH, HEIGHT] = [24, 16];
const GREYS = new Colors([MANY], PAPER, 0);
const ANY_CLASS = new Markers(
  [{ name: "", color: MANY, style: 0, outline: [], count: 0 }],
  4.5,
  PAPER,
);

/** @type {(...samples: Sample[]) => Sample} */
const layered =
  (...samples) =>
  (pen) =>
    samples.forEach((sample) => sample(pen));

/** @type {(sprite: Sprite) => Sample} */
const marker = (sprite) => (pen) => ANY_CLASS.stamp(pen, sprite, 0, 0);

/** @type {(color: string, from?: number, part?: number, opacity?: number) => Sample} */
export const swatch =
  (color, from = 0, part = 1, opacity = 1) =>
  (pen) => {
    Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
    pen.fillRect(WIDTH * (from - 0.5), -HEIGHT / 2, WIDTH * part, HEIGHT);
  };

/** @type {(color: string, width: number, dashes?: number[], opacity?: number) => Sample} */
export const line =
  (color, width, dashes = [], opacity = 1) =>
  (pen) => {
    pen.beginPath();
    pen.moveTo(-WIDTH / 2, 0);
    pen.lineTo(WIDTH / 2, 0);
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: color, lineWidth: width, globalAlpha: opacity }).stroke();
  };

/** @type {(dotted: boolean) => Sample} */
const hatching = (dotted) => (pen) => {
  pen.translate(-WIDTH / 2, -HEIGHT / 2);
  pen.beginPath();
  pen.rect(0, 0, WIDTH, HEIGHT);
  pen.clip();
  hatch(pen, { width: WIDTH, height: HEIGHT + 2 }, dotted, css(GREYS.hatch));
};

/** @type {(color: string) => Sample} */
const ticked = (color) => (pen) => {
  pen.fillStyle = color;
  pen.fillRect(-WIDTH / 2, 3, WIDTH, 2);
  for (const x of [-8, -1, 6]) pen.fillRect(x, -5, 1.8, 8);
};

/** @type {Sample} */
const halo = (pen) => {
  paintHalo(pen, 0, 0, 9, MANY);
  pen.globalAlpha = 1;
};

/** @type {Sample} */
const ring = (pen) => {
  pen.beginPath();
  pen.arc(0, 0, 7, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: MANY, lineWidth: ELLIPSE_WIDTH }).stroke();
};

/** @type {(scene: Scene) => Sample} Each has the colour of the class on its side. */
const marginLines =
  ({ classes }) =>
  (pen) => {
    [-4, 3].forEach((y, k) => {
      pen.fillStyle = classes[k].color;
      pen.fillRect(-WIDTH / 2, y, WIDTH, MARGIN_WIDTH);
    });
  };

const ringed = layered(marker(ANY_CLASS.training[0]), marker(ANY_CLASS.support));

/**
 * The classes, and how their points are marked.
 * @param {Scene} scene
 * @param {boolean} tinted Whether the picture has their regions.
 * @returns {Entry[]}
 */
export function classKey({ classes, tint, heldOut }, tinted) {
  const { training } = new Markers(classes, 4.5, PAPER);
  const { tints } = new Colors(
    classes.map(({ color }) => color),
    PAPER,
    tinted ? tint : 0,
  );
  const entries = classes.map(({ name, count }, k) => ({
    sample: layered(swatch(css(tints[k])), marker(training[k])),
    text: name,
    value: `(${count.toLocaleString("en")})`,
  }));
  const hollow = { sample: marker(ANY_CLASS.validation[0]), text: "validation" };
  return heldOut.includes(1) ? [...entries, hollow] : entries;
}

/**
 * @param {Drawing} drawing
 * @returns {Entry[]}
 */
export function stageKey(drawing) {
  const { scene, grid, shown, alone, chosen } = drawing;
  const classes = classKey(scene, Boolean(grid) && alone === null);
  if (!grid) return classes;
  const { model, columns } = grid;
  const ofAll = showsOneBoundary(scene) ? scene.classes[1].color : MANY;
  const color = chosen === null ? ofAll : sideColor(model, scene.classes, chosen, 1);
  const { tints, line: edge } = regionColors(drawing);
  const whole = alone === null;
  const unseen = !whole && scene.classes.some((_, k) => !model.code[k * columns + alone]);
  const zones = whole && shown.includes("ambiguity") ? scene.zones : [];
  const shades = [0, 1, 2, 3].map((i) =>
    swatch(css(GREYS.shades[3 + i * (SHADES / 4 + 1)]), i / 4, 0.25),
  );
  const faded = layered((pen) => (pen.globalAlpha = UNSEEN), marker(ANY_CLASS.training[0]));
  const exact = exactOf(drawing, model);
  const margins = marginsOf(drawing) && marginKeys(drawing);
  const stepping = scene.kind === "step";
  /** @type {[unknown, string, Sample][]} */
  const entries = [
    [model.curves, ...curveEntry(scene, model)],
    [whole, "misclassified", marker(ANY_CLASS.mistaken(0, 0))],
    [scene.newRows, scene.newRows?.key ?? "", marker(ANY_CLASS.newRow(0, 0))],
    [scene.newRows?.far.includes(1), "far from the training data", marker(ANY_CLASS.newRow(0, 1))],
    [!whole, "positive side", swatch(css(tints[0]))],
    [!whole && model.within[alone].length, "negative side", swatch(css(tints[1]))],
    [unseen, "not seen by this classifier", faded],
    [stepping, "boundary before the step", line(css(edge), LINE, [DASH, DASH])],
    [whole, stepping ? "after it" : "decision boundary", line(css(edge), LINE)],
    [
      shown.includes("boundaries"),
      "a classifier's boundary, ticked on its positive side",
      ticked(color),
    ],
    [
      shown.includes("pull") && model.layers?.pull,
      pullKey(scene),
      layered(halo, marker(ANY_CLASS.training[0])),
    ],
    [margins, margins?.line ?? "", marginLines(scene)],
    [margins, margins?.ring ?? "", ringed],
    [exact?.model, exact?.name ?? "", line(PAPER.text, EXACT_WIDTH, EXACT_DASHES)],
    [exact?.ellipses.length, ELLIPSE_KEY, ring],
    [zones[0], zones[0], hatching(false)],
    [zones[1], zones[1], hatching(true)],
    [shown.includes("arrows"), "weight vector", (pen) => arrowAlongX(pen, -11, 11, color, PAPER)],
    [shown.includes("trails"), "boundaries at steps 0, 1, 2, 4, …", line(PAPER.text, 1, [], 0.4)],
    [
      shown.includes("batch"),
      "in the batch",
      layered(marker(ANY_CLASS.training[0]), marker(ANY_CLASS.batch)),
    ],
    [shown.includes("confidence"), "deeper is more confident", layered(...shades)],
    [markedPlace(drawing), placeName(drawing), (pen) => drawCrosshair(pen, 0, 0, PAPER, 0.55)],
  ];
  return [
    ...classes,
    ...entries.filter(([on]) => on).map(([, text, sample]) => ({ text, sample })),
  ];
}

/**
 * @param {Drawing} drawing
 * @returns {Entry}
 */
export function differenceEntry(drawing) {
  const sample = layered(swatch(css(differenceColors(drawing).tints[1])), hatching(false));
  return { sample, text: "the two runs disagree" };
}

/**
 * The words and the sample for the curves over a strip. Compare's panels each have their own.
 * @param {Scene} scene
 * @param {Model} model
 * @returns {[string, Sample]}
 */
function curveEntry({ classes, panels }, { curves }) {
  if (curves?.sides.length !== 1 || panels.length > 1) {
    return ["the model, in the colour of the class that a curve favours", line(MANY, CURVE_WIDTH)];
  }
  const name = curves.name.replace(/^./, (first) => first.toLowerCase());
  return [name, line(classes[curves.sides[0][0]]?.color ?? MANY, CURVE_WIDTH)];
}

/** @param {Drawing} drawing */
function placeName(drawing) {
  const { scene } = drawing;
  const point = scene.rows.indexOf(scene.explained ?? -1);
  const spread = point >= 0 && scene.places?.subarray(2 * point);
  const [x, y] = spread || (markedPlace(drawing) ?? []);
  const what = scene.explained === null ? "probe" : "the point explained";
  if (scene.strip || scene.bands.flat().length) return what;
  return `${what} at (${number(x, 6)}, ${number(y, 6)})`;
}
