/** Figures of the stage, and of Compare's stages. */

/** @import {Model, Probe, Scene} from "../types.js" */
/** @import {Drawing, Picture} from "../stage/stage.js" */
/** @import {Pen} from "../stage/pen.js" */
/** @import {Entry, Figure} from "./sheet.js" */

import { agreementAt, isFaded } from "../controls/agreement.js";
import { number, percent } from "../dom.js";
import { axesOf, drawAxes, marksOn } from "../stage/axes.js";
import { exactOf, exactWords } from "../stage/layers/exact.js";
import { paintHalos } from "../stage/layers/halos.js";
import { marginWords } from "../stage/layers/margins.js";
import { paintMarks } from "../stage/layers/marks.js";
import { paintPoints } from "../stage/layers/points.js";
import { FADED } from "../stage/layers/regions.js";
import { Memos } from "../stage/memo.js";
import { drawingOf, loneName } from "../stage/stage.js";
import { Viewport } from "../stage/viewport.js";
import { differenceEntry, classKey, stageKey } from "./key.js";
import { measure } from "../stage/pen.js";
import { paintDifference, paintRegions } from "./regions.js";
import { BOLD, PAPER, PLAIN, wrapped } from "./sheet.js";

/** @typedef {[number, number]} Size Of a plot, within its axes. */

/**
 * What an exploration adds to the stage.
 * @typedef {object} Overlay
 * @property {Model | null} [model] In place of the run's.
 * @property {(pen: Pen, viewport: Viewport, step: number) => void} [mark]
 * @property {Entry[]} [key]
 */

/** @type {Size} The same on every screen, so that a handout's figures match. */
const WHOLE = [640, 480];
/** @type {Size} */
export const TILE = [360, 270];
const [UNDER, BESIDE, GAP, ROW] = [38, 14, 12, 19];
const STRIP_LABELS = 30;

/** @type {(pen: Pen, drawing: Drawing) => void} */
function fade(pen, { faded, viewport }) {
  Object.assign(pen, { fillStyle: PAPER.background, globalAlpha: 1 - FADED });
  if (faded) pen.fillRect(0, 0, viewport.width, viewport.height);
}

/** One stage, with its axes. */
class Plot {
  #memos = new Memos();

  /**
   * @param {Picture} picture
   * @param {Model | null} model
   * @param {Size} size
   */
  constructor(picture, model, [width, height]) {
    this.picture = picture;
    this.model = model;
    const { extent, shapes } = picture.scene;
    this.viewport = new Viewport(extent, picture.view.zoom, width, height, shapes);
    const [, , bottom, top] = this.viewport.box;
    const [, up] = axesOf(picture.scene, model, picture.step);
    const marks = up ? marksOn(up, bottom, top, up.bands.length || height / 38) : [];
    const widest = Math.max(16, ...marks.map(([, label]) => measure(label, PLAIN).width));
    // Compare's strips have scales of their own, and must still line up.
    const labels = picture.scene.strip ? STRIP_LABELS : Math.min(widest, width / 3);
    this.left = Math.ceil(labels) + 26;
    this.size = { width: this.left + width + BESIDE, height: height + UNDER };
  }

  /** @param {number} step */
  at(step) {
    const picture = { ...this.picture, step, position: step };
    return drawingOf(picture, this.model, this.viewport, this.#memos);
  }

  /**
   * @param {Pen} pen
   * @param {number} step
   * @param {(pen: Pen, drawing: Drawing) => void} ground What lies under the points.
   * @param {Overlay["mark"]} [mark] What lies over everything.
   */
  paint(pen, step, ground = paintRegions, mark) {
    const { viewport, left } = this;
    const drawing = this.at(step);
    pen.translate(left, 0);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, viewport.width, viewport.height);
    pen.clip();
    for (const layer of [ground, fade, paintHalos, paintPoints, paintMarks]) {
      pen.save();
      layer(pen, drawing);
      pen.restore();
    }
    mark?.(pen, viewport, step);
    pen.restore();
    drawAxes(pen, viewport, axesOf(drawing.scene, this.model, step), left, PAPER);
  }
}

/**
 * @param {Picture} picture
 * @param {number} panel
 * @param {Overlay} over
 * @param {Size} size
 * @returns {Figure}
 */
export function stageFigure(picture, panel = 0, over = {}, size = WHOLE) {
  const { scene, step } = picture;
  const { title, subtitle, notice, model } = { ...scene.panels[panel], ...over };
  const plot = new Plot(picture, model, size);
  const drawing = plot.at(step);
  const trained = model === scene.panels[panel].model;
  const name = scene.kind === "compare" ? `panel-${panel + 1}` : "";
  return {
    ...(scene.kind === "still" ? { name: "stage" } : ofRun(picture, name)),
    ...plot.size,
    title: [
      title || (model ? (trained ? model.name : "Weights set by hand") : "The points"),
      subtitle,
      loneName(picture, model),
    ]
      .filter(Boolean)
      .join(". "),
    status: (at) => statusOf(picture, model, at, trained, panel),
    paint: (pen, at) => plot.paint(pen, at, paintRegions, over.mark),
    key: [...stageKey(drawing), ...(over.key ?? [])],
    notes: [notice, exactWords(picture, model), ...sharedNotes(picture, size)],
  };
}

/**
 * @param {Picture} picture
 * @param {Size} size
 * @returns {Figure}
 */
export function differenceFigure(picture, size = WHOLE) {
  const { scene, step } = picture;
  const { pair = [0, 1], counts = [] } = scene.disagreement ?? {};
  const plot = new Plot(picture, null, size);
  const runs = pair.map((i) => new Plot(picture, scene.panels[i].model, size));
  return {
    ...ofRun(picture, "disagreement"),
    ...plot.size,
    title: `Where runs ${pair[0] + 1} and ${pair[1] + 1} disagree`,
    status: (at) => `Step ${scene.steps[at]} · ${countOf(counts, at)}`,
    paint: (pen, at) =>
      plot.paint(pen, at, (_, drawing) =>
        paintDifference(
          pen,
          drawing,
          runs.map((run) => run.at(at)),
        ),
      ),
    key: [...classKey(scene, false), differenceEntry(plot.at(step))],
    notes: [...pair.map((i) => scene.panels[i].title), ...sharedNotes(picture, size)],
  };
}

/**
 * Every panel, the map of disagreement and the chart, in rows of two or three.
 * @param {Picture} picture
 * @param {Figure | null} chart The size of a tile.
 * @returns {Figure}
 */
export function comparisonFigure(picture, chart) {
  const { scene, step } = picture;
  const plots = scene.panels.map(({ model }) => new Plot(picture, model, TILE));
  const difference = differenceFigure(picture, TILE);
  /** @type {{title: string, under?(step: number): string, value(step: number): string, paint: Figure["paint"]}[]} */
  const tiles = [
    ...scene.panels.map(({ title, subtitle, model }, i) => ({
      title,
      under: (/** @type {number} */ at) =>
        [subtitle, marginWords(picture, model, at), panelCaption(scene, i, at)]
          .filter(Boolean)
          .join(" · "),
      value: (/** @type {number} */ at) =>
        model ? percent(model.accuracy[Math.min(at, model.steps)]) : "",
      paint: plots[i].paint.bind(plots[i]),
    })),
    { ...difference, value: (at) => countOf(scene.disagreement?.counts ?? [], at) },
    ...(chart ? [{ ...chart, value: () => "" }] : []),
  ];
  const [{ left, size }] = plots;
  const room = TILE[0] - 80;
  const headings = tiles.map(({ title }) => wrapped(title, BOLD, room));
  const below = tiles.some(({ under }) => under?.(step)) ? ROW : 0;
  const head = ROW * Math.max(...headings.map(({ length }) => length)) + below + 4;
  const columns = tiles.length > 4 ? 3 : 2;
  const [across, down] = [size.width + GAP, head + size.height + GAP];
  const trained = plots.find(({ model }) => model) ?? plots[0];
  return {
    ...ofRun(picture, "compare"),
    title: `${scene.panels.length} runs on the same data`,
    status: (at) => `Step ${scene.steps[at]} · each panel gives its training accuracy`,
    width: columns * across - GAP,
    height: Math.ceil(tiles.length / columns) * down - GAP,
    paint(pen, at) {
      tiles.forEach(({ under, value, paint }, i) => {
        pen.save();
        pen.translate((i % columns) * across, Math.floor(i / columns) * down + head);
        pen.save();
        Object.assign(pen, { font: BOLD, fillStyle: PAPER.text, textBaseline: "alphabetic" });
        headings[i].forEach((text, row, { length }) => {
          pen.fillText(text, left, ROW * (row + 1 - length) - 7 - below, room);
        });
        Object.assign(pen, { font: PLAIN }).fillText(under?.(at) ?? "", left, -7, TILE[0]);
        Object.assign(pen, { textAlign: "right" }).fillText(value(at), left + TILE[0], -7 - below);
        pen.restore();
        paint(pen, at);
        pen.restore();
      });
    },
    key: [...stageKey(trained.at(step)), differenceEntry(trained.at(step)), ...(chart?.key ?? [])],
    notes: [
      ...scene.panels.map(({ notice }, i) => notice && `Run ${i + 1}: ${notice}`),
      ...scene.panels.map(({ model }, i) =>
        exactOf(picture, model) ? `Run ${i + 1}: ${exactWords(picture, model)}` : "",
      ),
      ...sharedNotes(picture, TILE),
    ],
  };
}

/**
 * @param {Picture} picture
 * @param {string} name
 * @returns {Pick<Figure, "name" | "step" | "steps" | "when">}
 */
const ofRun = ({ scene, step }, name) => ({
  name,
  step,
  steps: [scene.first, scene.last],
  when: `step-${scene.steps[step]}`,
});

/**
 * @param {Picture} picture
 * @param {Model | null} model
 * @param {number} step
 * @param {boolean} trained Whether the model is the run's, which has steps and a loss.
 * @param {number} panel
 */
function statusOf({ scene, view }, model, step, trained, panel) {
  const { kind, charts, classes, labels, insets } = scene;
  /** @type {Probe | undefined} */
  const probe = insets?.probe?.numbers?.probe;
  if (!model) return "There is no model.";
  const at = Math.min(step, model.steps);
  const loss = trained && charts.loss?.series[0].values;
  const validation = trained && kind !== "compare" && model.validationAccuracy;
  const given = new Set(model.predictions.subarray(at * labels.length, (at + 1) * labels.length));
  const lost = classes.filter(({ count }, k) => count && !given.has(k)).map(({ name }) => name);
  const parts = [
    trained && kind !== "still" && `Step ${scene.steps[at]}`,
    loss && `loss ${number(loss[at])}`,
    `training accuracy ${percent(model.accuracy[at])}`,
    validation && `validation ${percent(validation[at])}`,
    trained &&
      view.tab === "probe" &&
      probe &&
      `at the probe ${classes[probe.winner[at]].name} wins`,
    marginWords({ scene, view }, model, at).replace(/^M/, "m"),
    panelCaption(scene, panel, at),
    lost.length &&
      `never predicted: ${lost.length > 2 ? `${lost.length} classes` : lost.join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ").replace(/^t/, "T");
}

/** @type {(counts: ArrayLike<number>, step: number) => string} */
function countOf(counts, step) {
  const count = counts[Math.min(step, counts.length - 1)];
  return count === undefined ? "" : `${count} point${count === 1 ? "" : "s"}`;
}

/**
 * What a panel's picture does not show by itself.
 * @param {Scene} scene
 * @param {number} panel
 * @param {number} step
 */
export function panelCaption(scene, panel, step) {
  const share = agreementAt(scene.panels[panel].model, step);
  const auc = scene.aucs?.[panel];
  const area = auc && `${auc.name} ${auc.values[Math.min(step, auc.values.length - 1)].toFixed(3)}`;
  const parts = [area, share && `regions agree on ${share}`, probeVerdict(scene, panel, step)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * How one of Compare's panels decides the probed place.
 * @param {Scene} scene
 * @param {number} panel
 * @param {number} step
 */
function probeVerdict({ probes, panels, classes }, panel, step) {
  const probe = probes?.[panel];
  if (!probe) return "";
  const at = Math.min(step, panels[panel].model?.steps ?? 0);
  const { shares, winner } = probe;
  const share = shares?.values[at * classes.length + winner[at]] ?? 0;
  const sure = shares ? `, ${shares.name.toLowerCase()} ${percent(share)}` : "";
  return `${classes[winner[at]].name} wins here${sure}`;
}

/**
 * The name of an axis that had to be squeezed to fit, and what the picture leaves out.
 * @param {Picture} picture
 * @param {Size} size
 */
function sharedNotes({ scene, step }, size) {
  const { axes, labels, total, projection, panels } = scene;
  const { length } = labels;
  const faded = panels.some(({ model }) => isFaded(model, step));
  const [some, all] = [length, total].map((count) => count.toLocaleString("en"));
  const names = axes.map((name, i) =>
    measure(name, BOLD).width > size[i] ? `${["Across", "Up"][i]}: ${name}` : "",
  );
  const sampled = length < total ? `${some} of the ${all} points are drawn.` : "";
  const spread = scene.places
    ? "Points with repeated values are spread out, for the eye only."
    : "";
  return [...names, sampled, spread, (faded ? projection?.whyFaded : projection?.about) ?? ""];
}
