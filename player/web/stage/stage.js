/**
 * One picture: axes, and a stack of layers. A layer has a `canvas` and a `draw(drawing)` that
 * repaints it only when something that it shows has changed.
 */

/** @import {ClassStyle, Dot, Model, Place, Scene, Theme, View} from "../types.js" */

import { axesOf, drawAxes, roomForBands } from "./axes.js";
import { BANDED_CELLS } from "./banding.js";
import { clamp, context, el, freshPen, percent, setText } from "../dom.js";
import { showsOneBoundary } from "./one-boundary.js";
import { ScoreGrid } from "./score-grid.js";
import { layersOn } from "./layers/chosen.js";
import { HaloLayer } from "./layers/halos.js";
import { MarkLayer } from "./layers/marks.js";
import { PointLayer } from "./layers/points.js";
import { RegionLayer } from "./layers/regions.js";
import { TrailLayer } from "./layers/trails.js";
import { Heading } from "./heading.js";
import { Markers } from "./markers.js";
import { Memos } from "./memo.js";
import { Viewport, WHOLE } from "./viewport.js";

/**
 * Everything that one picture depends on.
 * @typedef {object} Picture
 * @property {Scene} scene
 * @property {View} view
 * @property {Dot[]} dots
 * @property {ClassStyle[]} painted The scene's classes, then any that Python has yet to add.
 * @property {number} step The true step that the numbers on show belong to.
 * @property {number} position The same, or a fraction while the picture glides.
 * @property {number} scale Region pixels to a CSS pixel.
 * @property {Theme} theme
 */

/**
 * What the stage works out for its layers.
 * @typedef {object} Staging
 * @property {Viewport} viewport
 * @property {ScoreGrid | null} grid Null where there is no model.
 * @property {Markers} markers
 * @property {boolean} faded Whether the regions often differ from the model's predictions.
 * @property {string[]} shown The views that are both chosen and on offer.
 * @property {number | null} chosen The classifier picked in the menus.
 * @property {number | null} alone The same, if its two sides take the place of the regions.
 */

/** @typedef {Picture & Staging} Drawing Its step and position are within this stage's own run. */

const BINARY_LAYERS = ["boundaries", "ambiguity"];

export class Stage {
  axes = el("canvas", { class: "bl-axes", "aria-hidden": true });
  regions = new RegionLayer();
  /** From the bottom up. */
  layers = [
    this.regions,
    new TrailLayer(),
    new HaloLayer(),
    new PointLayer(),
    new MarkLayer(this.regions),
  ];
  heading = new Heading();
  plot = el("div", { class: "bl-plot", role: "img" }, ...this.layers.map(({ canvas }) => canvas));
  note = el("p", { class: "bl-note" });
  root = el(
    "div",
    { class: "bl-stage", "data-testid": "stage" },
    this.axes,
    this.heading.root,
    this.plot,
    this.note,
  );
  viewport = new Viewport(WHOLE, WHOLE, 1, 1);
  /** @type {Model | null} */
  model = null;
  /** The name of the classifier that is shown alone, if one is. */
  lone = "";
  #memos = new Memos();
  #size = { width: 0, height: 0, left: 0, top: 0, outerWidth: 0, outerHeight: 0 };

  /**
   * Make room for the labels, and read the layout. Kept out of `draw`, so that playing forces none.
   * @param {Scene} scene
   * @param {Theme} theme
   * @param {number} heading The pixels to leave above the plot, for the heading.
   */
  measure(scene, theme, heading) {
    this.root.style.setProperty("--heading", `${heading}px`);
    const room = roomForBands(context(this.axes), scene, theme, this.root.offsetWidth / 4);
    this.root.style.setProperty("--bands", `${room}px`);
    const {
      offsetWidth: width,
      offsetHeight: height,
      offsetLeft: left,
      offsetTop: top,
    } = this.plot;
    const [outerWidth, outerHeight] = [this.root.offsetWidth, this.root.offsetHeight];
    this.#size = { width, height, left, top, outerWidth, outerHeight };
  }

  /**
   * @param {Picture} picture
   * @param {Model | null} model
   */
  draw(picture, model) {
    const drawing = this.#begin(picture, model);
    if (!drawing) return;
    for (const layer of this.layers) layer.draw(drawing);
    this.heading.show(picture, model, picture.step);
  }

  /**
   * Stripe the places where two stages, already drawn at this size, give different classes.
   * @param {Picture} picture
   * @param {Stage} one
   * @param {Stage} other
   */
  drawDifference(picture, one, other) {
    const drawing = this.#begin(picture, null);
    if (!drawing) return;
    this.regions.drawDifference(drawing, one.regions, other.regions);
    for (const layer of this.layers) if (layer !== this.regions) layer.draw(drawing);
  }

  /**
   * The picture's text alternative, and any note over it.
   * @param {Picture} picture
   * @param {string} title
   * @param {string} note
   */
  describe({ scene, step }, title, note) {
    const classes = scene.classes.map(({ name, count }) => `${name}: ${count}`).join(", ");
    const at = Math.min(step, this.model?.steps ?? 0);
    const fit = this.model ? ` Training accuracy is ${percent(this.model.accuracy[at])}.` : "";
    const subject = this.lone || title || "Decision regions";
    const [across, up] = axesOf(scene, this.model, step);
    const what = `${subject}, ${up?.title ?? "class"} against ${across.title}`;
    this.plot.setAttribute("aria-label", `${what}. Points by class: ${classes}.${fit}`);
    this.plot.dataset.box = JSON.stringify(this.viewport.box);
    setText(this.note, note);
    this.heading.caption(this.lone);
  }

  /**
   * The dot nearest a pixel, if one is within reach.
   * @param {Dot[]} dots
   * @param {Place} pixel
   * @param {number} reach
   */
  nearest(dots, [px, py], reach) {
    let found = null;
    for (const dot of dots) {
      const distance = Math.hypot(this.viewport.px(dot.x) - px, this.viewport.py(dot.y) - py);
      if (distance <= reach) [found, reach] = [dot, distance];
    }
    return found;
  }

  /**
   * The same among the new rows, which lie on top.
   * @param {import("../types.js").Scene | undefined} scene
   * @param {Place} pixel
   * @param {number} reach
   */
  nearestNewRow(scene, pixel, reach) {
    const { points = [], lines = [] } = scene?.newRows ?? {};
    const dots = Array.from(lines, (_, index) => {
      return { x: points[2 * index], y: points[2 * index + 1], label: 0, index };
    });
    return this.nearest(dots, pixel, reach);
  }

  /**
   * Set the viewport and draw the axes. Null if the stage has no room yet.
   * @param {Picture} picture
   * @param {Model | null} model
   * @returns {Drawing | null}
   */
  #begin(picture, model) {
    const { scene, view, theme } = picture;
    const { width, height, left, top, outerWidth, outerHeight } = this.#size;
    if (width < 8 || height < 8) return null;
    const viewport = new Viewport(scene.extent, view.zoom, width, height, scene.shapes);
    this.viewport = viewport;
    this.model = model;
    const axes = axesOf(scene, model, picture.step);
    this.#memos.get("axes", [viewport.key, JSON.stringify(axes), left, top, theme], () => {
      const pen = freshPen(this.axes, outerWidth, outerHeight, theme.density);
      pen.translate(left, top);
      drawAxes(pen, viewport, axes, left, theme);
    });
    const drawing = drawingOf(picture, model, viewport, this.#memos);
    this.lone = loneName(picture, model);
    return drawing;
  }
}

/**
 * @param {Picture} picture
 * @param {Model | null} model
 * @param {Viewport} viewport
 * @param {Memos} memos
 * @returns {Drawing}
 */
export function drawingOf(picture, model, viewport, memos) {
  const { scene, theme } = picture;
  const { width, height } = viewport;
  const fine = picture.scale > 1 || !model?.smooth ? Math.max(96, (model?.size ?? 0) - 1) : 64;
  const smooth = model?.size === 2 || picture.scale < 0.7 ? 32 : fine;
  const banded = picture.scale < 0.7 ? BANDED_CELLS / 2 : BANDED_CELLS;
  const cells = model?.bands ? banded : smooth;
  const grid = memos.get(`grid of ${cells}`, [model, viewport.key], () => {
    return model && new ScoreGrid(model, viewport.box, cells);
  });
  const room = Math.sqrt((width * height) / Math.max(scene.total, 250));
  // Rounded, so that one more point needs no new markers.
  const radius = clamp(Math.round(7.5 * Math.sqrt((room * theme.size) / 14)) / 10, 2, 8);
  const styles = picture.painted.map(({ style }) => style).join();
  const markers = memos.get("markers", [styles, radius, theme], () => {
    return new Markers(picture.painted, radius, theme);
  });
  const [step, position] = [picture.step, picture.position].map((at) =>
    Math.min(at, model?.steps ?? 0),
  );
  const faded = Boolean(model?.faded?.[step]);
  const choices = choicesOf(picture, model);
  return { ...picture, step, position, viewport, grid, markers, faded, ...choices };
}

/**
 * The layers and the classifier that a stage shows.
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null} model
 */
function choicesOf({ scene, view }, model) {
  const names = model?.classifiers ?? [];
  // Of compared runs, some may have no binary classifiers.
  const suits = (/** @type {string} */ layer) => model?.binary || !BINARY_LAYERS.includes(layer);
  const shown = layersOn(scene, view).filter(suits);
  const picked =
    scene.panels.length === 1 &&
    !showsOneBoundary(scene) &&
    (view.classifier ?? Infinity) < names.length;
  const chosen = picked ? view.classifier : null;
  const alone = shown.includes("boundaries") ? chosen : null;
  return { shown, chosen, alone };
}

/**
 * Names the classifier that is shown alone, if one is.
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null} model
 */
export function loneName(picture, model) {
  const { shown, chosen, alone } = choicesOf(picture, model);
  const named = alone ?? (shown.includes("arrows") ? chosen : null);
  return named === null ? "" : `One classifier: ${model?.classifiers[named]}`;
}
