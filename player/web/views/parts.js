/** Small parts that the explorations share. */

/** @import {Pen} from "../stage/pen.js" */
/** @import {Theme} from "../types.js" */
/** @import {Boundary, RemoteControl} from "./types.js" */
/** @import {Vertex} from "./geometry.js" */

import { el, freshPen } from "../dom.js";

/** A canvas that fills the room that its neighbours leave. */
export class Easel {
  canvas = el("canvas");
  width = 0;
  height = 0;

  /**
   * @param {RemoteControl} remote
   * @param {Record<string, string | number>} attributes
   */
  constructor(remote, attributes) {
    this.root = el("div", { class: "bl-easel", role: "img", ...attributes }, this.canvas);
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      remote.redraw();
    }).observe(this.root);
  }

  /** @param {Theme} theme */
  pen(theme) {
    return restyle(freshPen(this.canvas, this.width, this.height, theme.density), theme);
  }
}

/**
 * The pen, as an exploration's painter expects to find it.
 * @param {Pen} pen
 * @param {Theme} theme
 */
export function restyle(pen, theme) {
  pen.font = `${0.9 * theme.size}px ${theme.font}`;
  pen.fillStyle = pen.strokeStyle = theme.text;
  pen.lineJoin = pen.lineCap = "round";
  pen.textBaseline = "middle";
  return pen;
}

/** @type {(label: string, click: () => void, help?: string) => HTMLButtonElement} */
export const button = (label, click, help = label) =>
  el("button", { type: "button", title: help, click }, label);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const row = (...children) => el("div", { class: "bl-row" }, ...children);

/**
 * Options are replaced only if they differ, so that an open menu stays open.
 * @param {HTMLSelectElement} select
 * @param {string[]} labels
 * @param {number} chosen
 */
export function fillSelect(select, labels, chosen) {
  const { options } = select;
  if (labels.length !== options.length || labels.some((l, i) => l !== options[i].textContent)) {
    select.replaceChildren(...labels.map((label) => el("option", {}, label)));
  }
  if (select.selectedIndex !== chosen) select.selectedIndex = chosen;
}

/** @param {RemoteControl} remote */
export function boundarySelect(remote) {
  const select = el("select", { "aria-label": "Boundary" });
  select.onchange = () => remote.choose({ boundary: select.selectedIndex });
  return select;
}

/** @type {(boundaries: Boundary[], wanted: number) => number} The first, if there is no such. */
export const picked = (boundaries, wanted) => (wanted < boundaries.length ? wanted : 0);

/**
 * Adds lines through pixels to the pen's path.
 * @param {Pen} pen
 * @param {Vertex[]} pixels
 */
export function trace(pen, pixels) {
  pixels.forEach(([x, y], i) => (i ? pen.lineTo(x, y) : pen.moveTo(x, y)));
}

/**
 * @param {Pen} pen
 * @param {Vertex[][]} lines
 * @param {string} color
 * @param {number} width
 */
export function stroke(pen, lines, color, width, opacity = 1) {
  pen.beginPath();
  for (const line of lines) trace(pen, line);
  Object.assign(pen, { strokeStyle: color, lineWidth: width, globalAlpha: opacity });
  pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * One path for all, so that neighbours meet without a seam.
 * @param {Pen} pen
 * @param {Vertex[][]} polygons
 * @param {string} color
 * @param {number} opacity
 */
export function fill(pen, polygons, color, opacity) {
  pen.beginPath();
  for (const polygon of polygons) trace(pen, polygon);
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  pen.fill();
  pen.globalAlpha = 1;
}

/**
 * A round handle that invites dragging.
 * @param {Pen} pen
 * @param {Vertex} pixel
 * @param {string} text
 * @param {Theme} theme
 */
export function drawHandle(pen, [x, y], text, theme) {
  pen.beginPath();
  pen.arc(x, y, 0.72 * theme.size, 0, 7);
  Object.assign(pen, { fillStyle: theme.background, strokeStyle: theme.text, lineWidth: 2 });
  pen.fill();
  pen.stroke();
  pen.font = `600 ${theme.size}px ${theme.font}`;
  Object.assign(pen, { fillStyle: theme.text, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x, y + 0.5);
}
