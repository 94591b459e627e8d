/** One picture: axes, regions, points and marks, each on a canvas that is redrawn only as needed. */

/** @import {Dot, Model, Place, Scene, Theme, View} from "../types.js" */

import { drawAxes } from "./axes.js";
import { clamp, context, el, percent, setText } from "../dom.js";
import { Field } from "./field.js";
import { CONTESTED, UNKNOWN, classDecoder, leads, sideDecoder } from "./decoders.js";
import { Markers } from "./markers.js";
import { drawArrow, drawBoundary, drawCrosshair, sideColor } from "./overlays.js";
import { rasterize } from "./raster.js";
import { Colors, Regions } from "./regions.js";
import { Viewport, WHOLE } from "./viewport.js";

/**
 * Everything that one picture depends on.
 * @typedef {object} Picture
 * @property {Scene} scene
 * @property {View} view
 * @property {Dot[]} dots
 * @property {number} step
 * @property {number} scale Region pixels to a CSS pixel.
 * @property {Theme} theme
 */

const MOST_PIXELS = 3e6;

export class Stage {
  axes = el("canvas", { class: "bl-axes", "aria-hidden": true });
  regions = new Regions();
  points = el("canvas");
  marks = el("canvas");
  plot = el("div", { class: "bl-plot", role: "img" }, this.regions.canvas, this.points, this.marks);
  note = el("p", { class: "bl-note" });
  root = el("div", { class: "bl-stage", "data-testid": "stage" }, this.axes, this.plot, this.note);
  viewport = new Viewport(WHOLE, WHOLE, 1, 1);
  /** @type {Model | null} */
  model = null;
  /** @type {Map<string, {inputs: unknown[], value: any}>} */
  #memos = new Map();
  #density = 1;
  #size = { width: 0, height: 0, left: 0, top: 0, outerWidth: 0, outerHeight: 0 };

  constructor() {
    this.regions.canvas.dataset.testid = "regions";
  }

  /** Read the layout. Kept out of `draw`, so that playing forces none. */
  measure() {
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
    if (!this.#begin(picture)) return;
    const { scene, view, theme, dots } = picture;
    const step = Math.min(picture.step, model?.steps ?? 0);
    const layers = view.layers.filter((layer) => layer in scene.layers);
    const chosen = (view.classifier ?? Infinity) < (model?.classifiers.length ?? 0);
    const alone = layers.includes("boundaries") && chosen ? view.classifier : null;
    this.model = model;

    const cells = model?.size === 2 || picture.scale < 0.7 ? 32 : 64;
    const { box, key } = this.viewport;
    const field = this.#memo(
      "field",
      [model, key, cells],
      () => model && new Field(model, box, cells),
    );
    const looks = [field, step, theme, `${layers}`, alone];
    this.#memo("regions", [...looks, picture.scale], () =>
      this.#paintRegions(picture, field, step, layers, alone),
    );
    this.#paintPoints(picture, model, alone);
    this.#memo("marks", [...looks, key, dots, view.probe, view.classifier], () => {
      const pen = this.#pen(this.marks);
      if (!field) return;
      const columns = chosen ? [Number(view.classifier)] : [...field.model.classifiers.keys()];
      this.#paintOverlays(pen, picture, field.at(step), step, layers, columns);
      this.#paintRings(pen, picture, field.model, step, layers.includes("batch"), alone === null);
    });
  }

  /**
   * Stripe the places where two stages, already drawn at this size, give different classes.
   * @param {Picture} picture
   * @param {Stage} one
   * @param {Stage} other
   */
  drawDifference(picture, one, other) {
    if (!this.#begin(picture)) return;
    const { regions } = this;
    const { width, height } = one.regions.canvas;
    const palette = this.#memo("palette", [picture.theme], () => {
      return new Colors(
        [picture.theme.background, picture.scene.contrast],
        picture.theme,
        picture.scene.tint,
      );
    });
    const [a, b] = [one.regions.map, other.regions.map];
    const { width: otherWidth, height: otherHeight } = other.regions.canvas;
    regions.resize(width, height);
    // The grid's cells can differ by a pixel.
    for (let y = 0, i = 0; y < height; y++) {
      const line = Math.min(y, otherHeight - 1) * otherWidth;
      for (let x = 0; x < width; x++, i++) {
        const theirs = b[line + (x < otherWidth ? x : otherWidth - 1)];
        regions.map[i] = a[i] === theirs || (a[i] | theirs) & UNKNOWN ? 0 : 1 | CONTESTED;
      }
    }
    regions.tint(palette);
    regions.hatch(palette, picture.scale);
    regions.outline(palette, regions.map, picture.scale, false);
    regions.show();
    this.#paintPoints(picture, null, null);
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
    const what = `${title || "Decision regions"}, ${scene.axes[1]} against ${scene.axes[0]}`;
    this.plot.setAttribute("aria-label", `${what}. Points by class: ${classes}.${fit}`);
    this.plot.dataset.box = JSON.stringify(this.viewport.box);
    setText(this.note, note);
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
   * Work that is redone only when one of its inputs has changed.
   * @template T
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => T} work
   * @returns {T}
   */
  #memo(name, inputs, work) {
    let memo = this.#memos.get(name);
    if (!memo?.inputs.every((input, i) => input === inputs[i])) {
      this.#memos.set(name, (memo = { inputs, value: work() }));
    }
    return memo.value;
  }

  /**
   * Set the viewport and draw the axes. False if the stage has no room yet.
   * @param {Picture} picture
   */
  #begin({ scene, view, theme }) {
    const { width, height, left, top, outerWidth, outerHeight } = this.#size;
    if (width < 8 || height < 8) return false;
    this.#density = theme.density;
    this.viewport = new Viewport(scene.extent, view.zoom, width, height);
    this.#memo("axes", [this.viewport.key, `${scene.axes}`, theme], () => {
      const pen = this.#pen(this.axes, outerWidth, outerHeight);
      pen.translate(left, top);
      drawAxes(pen, this.viewport, scene.axes, left, theme);
    });
    return true;
  }

  /**
   * A cleared canvas to draw on in CSS pixels.
   * @param {HTMLCanvasElement} canvas
   */
  #pen(canvas, width = this.#size.width, height = this.#size.height) {
    const ratio = this.#density;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    const pen = context(canvas);
    pen.reset();
    pen.scale(ratio, ratio);
    return pen;
  }

  /** @param {Picture} picture */
  #markers({ scene, theme }) {
    const room = Math.sqrt((this.#size.width * this.#size.height) / Math.max(scene.total, 250));
    const radius = clamp(0.75 * Math.sqrt(room) * (theme.size / 14) ** 0.5, 2, 8);
    return this.#memo("markers", [scene.classes, radius, theme], () => {
      return new Markers(scene.classes, radius, theme);
    });
  }

  /**
   * @param {Picture} picture
   * @param {Field | null} field
   * @param {number} step
   * @param {string[]} layers
   * @param {number | null} alone
   */
  #paintRegions({ scene, theme, scale: wanted }, field, step, layers, alone) {
    const { regions } = this;
    const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / this.#size.width / this.#size.height));
    const width = Math.ceil(this.#size.width * scale);
    const height = Math.ceil(this.#size.height * scale);
    regions.resize(width, height);
    const palette = this.#memo("palette", [scene, theme, alone], () => {
      if (alone === null || !field)
        return new Colors(
          scene.classes.map(({ color }) => color),
          theme,
          scene.tint,
        );
      return new Colors(
        [sideColor(field.model, scene.classes, alone, 1), theme.background],
        theme,
        scene.tint,
      );
    });
    if (!field) {
      regions.map.fill(UNKNOWN);
      regions.tint(palette);
      return regions.show();
    }
    const zones = layers.includes("ambiguity");
    const decode = this.#memo("decode", [field.model, zones, alone], () =>
      alone === null ? classDecoder(field.model, zones) : sideDecoder(alone),
    );
    rasterize(field.at(step), decode, regions.map, width, height);
    if (layers.includes("confidence"))
      regions.shade(palette, leads(field, alone), field.model.gain[step]);
    else regions.tint(palette);
    if (zones) regions.hatch(palette, scale);
    regions.outline(palette, regions.map, scale, false);
    if (scene.kind === "step" && step > 0) {
      const before = this.#memo("before", [width, height], () => new Uint8Array(width * height));
      rasterize(field.at(step - 1), decode, before, width, height);
      regions.outline(palette, before, scale, true);
    }
    return regions.show();
  }

  /**
   * @param {Picture} picture
   * @param {Model | null} model
   * @param {number | null} alone Points that this classifier never sees are faded.
   */
  #paintPoints(picture, model, alone) {
    const { viewport } = this;
    const markers = this.#markers(picture);
    this.#memo("points", [picture.dots, viewport.key, markers, alone], () => {
      const pen = this.#pen(this.points);
      for (const { x, y, label, index } of picture.dots) {
        const seen = alone === null || model?.code[label * model.classifiers.length + alone];
        const sprite = (picture.scene.heldOut[index] ? markers.validation : markers.training)[
          label
        ];
        pen.globalAlpha = seen ? 1 : 0.15;
        if (sprite) markers.stamp(pen, sprite, viewport.px(x), viewport.py(y));
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Picture} picture
   * @param {Field} field
   * @param {number} step
   * @param {string[]} layers
   * @param {number[]} columns
   */
  #paintOverlays(pen, { scene, view, theme }, field, step, layers, columns) {
    const { viewport } = this;
    const { model } = field;
    if (layers.includes("boundaries")) {
      for (const column of columns) drawBoundary(pen, field, viewport, scene.classes, column);
    }
    for (const column of layers.includes("arrows") ? columns : []) {
      const length = model.lengths?.[step * field.columns + column] ?? 0;
      const color = sideColor(model, scene.classes, column, 1);
      drawArrow(pen, field, viewport, { column, length, color, theme });
    }
    const explained = scene.rows.indexOf(scene.explained ?? -1);
    const probed = scene.kind === "playground" && view.tab === "probe" ? view.probe : null;
    const place = explained < 0 ? probed : scene.points.subarray(2 * explained);
    if (place) drawCrosshair(pen, viewport.px(place[0]), viewport.py(place[1]), theme);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Picture} picture
   * @param {Model} model
   * @param {number} step
   * @param {boolean} batch
   * @param {boolean} mistakes
   */
  #paintRings(pen, picture, { predictions, batches }, step, batch, mistakes) {
    const { viewport } = this;
    const markers = this.#markers(picture);
    const { heldOut, labels } = picture.scene;
    const members = new Set(
      batches?.points.subarray(batches.starts[step], batches.starts[step + 1]),
    );
    for (const { x, y, label, index } of picture.dots) {
      if (index < 0) continue;
      if (batch && step > 0 && (batches ? members.has(index) : !heldOut[index])) {
        markers.stamp(pen, markers.batch, viewport.px(x), viewport.py(y));
      }
      if (mistakes && predictions[step * labels.length + index] !== label) {
        markers.stamp(pen, markers.mistake, viewport.px(x), viewport.py(y));
      }
    }
  }
}
