/** Colours a map of classes onto a canvas: tints, boundary lines, hatching and shading. */

import { context } from "../dom.js";
import { CLASS_BITS, CONTESTED, UNCLAIMED, UNKNOWN } from "./decoders.js";
import { edgesOf } from "./raster.js";

/** @import {Theme} from "../types.js" */

export const SHADES = 32;
/** In CSS pixels: a boundary's width, its dashes' length, and the spacing of hatching. */
export const [LINE, DASH, HATCH_GAP] = [1.3, 5, 7];

/** How far a level of confidence is from the background to its class's colour. */
export const shadeDepth = (/** @type {number} */ level) => 0.02 + (0.46 * level) / SHADES;

const scratch = context(document.createElement("canvas"));

/** @param {string} color Any opaque CSS colour. */
export function channels(color) {
  scratch.fillStyle = color;
  const hex = String(scratch.fillStyle);
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/**
 * A pixel that is part of the way from one colour to another.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} part
 */
function mix(from, to, part) {
  const [r, g, b] = from.map((value, i) => Math.round(value + (to[i] - value) * part));
  return (255 << 24) | (b << 16) | (g << 8) | r;
}

/** @param {number} pixel */
export function css(pixel) {
  const bytes = [0, 8, 16].map((shift) => ((pixel >> shift) & 255).toString(16).padStart(2, "0"));
  return `#${bytes.join("")}`;
}

/**
 * Each pixel's level of confidence, which is higher where the winner leads by more.
 * @param {Float32Array} leads At the nodes of a square grid.
 * @param {number} gain
 * @param {Uint8Array | Int32Array} levels Receives them.
 * @param {number} width
 */
export function shadeLevels(leads, gain, levels, width) {
  const [side, height] = [Math.sqrt(leads.length), levels.length / width];
  const depth = leads.map((lead) => (SHADES - 1) * Math.tanh((lead * gain) / 3));
  const row = new Float32Array(side);
  for (let y = 0, i = 0; y < height; y++) {
    const v = ((y + 0.5) * (side - 1)) / height;
    for (let n = 0, a = Math.floor(v) * side; n < side; n++, a++) {
      row[n] = depth[a] + (depth[a + side] - depth[a]) * (v % 1);
    }
    for (let x = 0; x < width; x++, i++) {
      const u = ((x + 0.5) * (side - 1)) / width;
      const n = u | 0;
      levels[i] = row[n] + (row[n + 1] - row[n]) * (u - n);
    }
  }
}

export class Colors {
  /**
   * @param {string[]} colors
   * @param {Theme} theme
   * @param {number} tint
   */
  constructor(colors, theme, tint) {
    const [paper, pen] = [channels(theme.background), channels(theme.text)];
    const rgb = colors.map(channels);
    this.line = mix(paper, pen, 0.8);
    this.hatch = mix(paper, pen, 0.45);
    this.tints = Int32Array.from({ length: 256 }, (_, key) =>
      mix(paper, rgb[key & CLASS_BITS] ?? paper, key & UNKNOWN ? 0 : tint),
    );
    this.shades = Int32Array.from({ length: 32 * SHADES }, (_, i) =>
      mix(paper, rgb[Math.floor(i / SHADES)] ?? paper, shadeDepth(i % SHADES)),
    );
  }
}

export class Pixels {
  canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #pixels = new Int32Array(1);
  /** The class of each pixel. */
  map = new Uint8Array(1);

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    if (width === this.#image.width && height === this.#image.height) return;
    this.canvas.width = width;
    this.canvas.height = height;
    this.#image = new ImageData(width, height);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    this.map = new Uint8Array(width * height);
  }

  /** @param {Colors} palette */
  tint({ tints }) {
    const { map } = this;
    const pixels = this.#pixels;
    for (let i = 0; i < map.length; i++) pixels[i] = tints[map[i]];
  }

  /**
   * Deeper colour where the winner leads by more.
   * @param {Colors} palette
   * @param {Float32Array} leads At the nodes of a square grid.
   * @param {number} gain
   */
  shade({ shades, tints }, leads, gain) {
    const { map } = this;
    const pixels = this.#pixels;
    shadeLevels(leads, gain, pixels, this.#image.width);
    for (let i = 0; i < map.length; i++) {
      const key = map[i];
      pixels[i] = key & UNKNOWN ? tints[key] : shades[(key & CLASS_BITS) * SHADES + pixels[i]];
    }
  }

  /**
   * Dots where no classifier claims a place, stripes where it is contested.
   * @param {Colors} palette
   * @param {number} scale Pixels to a CSS pixel.
   */
  hatch({ hatch }, scale) {
    const { map } = this;
    const { width, height } = this.#image;
    const gap = Math.max(4, Math.round(HATCH_GAP * scale));
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i++) {
        const key = map[i];
        if (key <= CLASS_BITS || key & UNKNOWN) continue;
        const dotted = key & UNCLAIMED && x % gap < 2 * scale && y % gap < 2 * scale;
        if (dotted || (key & CONTESTED && (x + y) % gap < 1.4 * scale)) this.#pixels[i] = hatch;
      }
    }
  }

  /**
   * A line wherever two classes meet.
   * @param {Colors} palette
   * @param {Uint8Array} map
   * @param {number} scale
   * @param {boolean} dashed
   */
  outline({ line }, map, scale, dashed) {
    const pixels = this.#pixels;
    const { width } = this.#image;
    const [reach, dash] = [
      Math.max(1, Math.round(LINE * scale)),
      Math.max(2, Math.round(DASH * scale)),
    ];
    // Centre the line on the boundary.
    const shift = (reach >> 1) * (width + 1);
    for (const i of edgesOf(map, width, reach)) {
      const along = map[i] === map[i + reach] ? i % width : i / width;
      if (!dashed || Math.floor(along / dash) % 2) pixels[i + shift] = line;
    }
  }

  show() {
    context(this.canvas).putImageData(this.#image, 0, 0);
  }
}
