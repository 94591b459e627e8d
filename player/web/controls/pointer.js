/** What the mouse, a pen or a finger does on a stage: draw, pan, zoom, probe and hover. */

/** @import {Edit, Place} from "../types.js" */
/** @import {Player} from "../views/player.js" */
/** @import {Stage} from "../stage/stage.js" */

import { clamp } from "../dom.js";
import { Tooltip } from "./tooltip.js";
import { rezoom } from "../stage/viewport.js";

/** @typedef {{edit?: Edit, drag: (pixel: Place) => void, end?: () => void, cancel?: () => void}} Gesture */

const SPRAY_SPREAD = 16;
const SPRAY_GAP = 7;
const SPRAY_MS = 70;
const ERASER = 16;
const REACH = 14;

export class Pointer {
  /** @type {Gesture | null} */
  #gesture = null;
  #timer = 0;

  /**
   * @param {Player} player
   * @param {Stage} stage
   */
  constructor(player, stage) {
    this.player = player;
    this.stage = stage;
    const { plot } = stage;
    this.tooltip = new Tooltip(player, stage);
    plot.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      plot.setPointerCapture(event.pointerId);
      this.tooltip.pointAt(player.tools.tool === "look" ? this.#pixel(event) : null);
      this.#gesture = this.#begin(this.#pixel(event), event.pointerType !== "mouse");
      player.setStroke(this.#gesture?.edit ?? null);
    });
    // The second half of a double click on a menu lands here if the first has closed the menu.
    let pressedHere = false;
    plot.addEventListener("mousedown", ({ detail }) => {
      if (detail > 1 && !pressedHere) {
        clearInterval(this.#timer);
        player.setStroke((this.#gesture = null));
      }
      pressedHere = true;
    });
    plot.addEventListener("pointermove", (event) => {
      if (!event.isPrimary) return;
      this.tooltip.pointAt(this.#gesture ? null : this.#pixel(event));
      this.#gesture?.drag(this.#pixel(event));
      if (this.#gesture?.edit) player.setStroke(this.#gesture.edit);
    });
    plot.addEventListener("pointerup", (event) => event.isPrimary && this.#finish(true));
    plot.addEventListener("pointercancel", () => this.#finish(false));
    plot.addEventListener("pointerleave", (event) => {
      pressedHere = false;
      if (event.pointerType === "mouse") this.tooltip.pointAt(null);
    });
    plot.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Place}
   */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.stage.plot.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {Place} pixel Kept inside the plot, so that no point lands out of sight. */
  #place([px, py]) {
    const { viewport } = this.stage;
    return viewport.place([clamp(px, 2, viewport.width - 2), clamp(py, 2, viewport.height - 2)]);
  }

  /**
   * @param {Place} start
   * @param {boolean} scrolls Whether this pointer also scrolls the page.
   * @returns {Gesture | null}
   */
  #begin(start, scrolls) {
    const { tool, style } = this.player.tools;
    if (tool === "look") return this.#look(start, scrolls);
    if (tool === "spray") return this.#spray(start, style);
    if (tool === "point") {
      /** @type {Edit} */
      const edit = { kind: "add", style, points: [this.#place(start)] };
      return { edit, drag: (pixel) => (edit.points = [this.#place(pixel)]) };
    }
    if (tool === "erase") {
      const [rx, ry] = this.stage.viewport.pixel;
      /** @type {Edit} */
      const edit = { kind: "erase", path: [this.#place(start)], radii: [ERASER * rx, ERASER * ry] };
      return {
        edit,
        drag: along(start, ERASER / 2, (pixel) => edit.path.push(this.#place(pixel))),
      };
    }
    const dot = this.stage.nearest(this.player.dots, start, REACH);
    if (!dot) return null;
    /** @type {Edit} */
    const edit = { kind: "move", start: [dot.x, dot.y], end: [dot.x, dot.y] };
    return { edit, drag: (pixel) => (edit.end = this.#place(pixel)) };
  }

  /**
   * @param {Place} at
   * @param {number} style
   * @returns {Gesture}
   */
  #spray(at, style) {
    /** @type {Edit} */
    const edit = { kind: "add", style, points: [] };
    const puff = (/** @type {Place} */ [px, py]) => {
      const radius = SPRAY_SPREAD * Math.sqrt(-2 * Math.log(1 - 0.95 * Math.random()));
      const angle = 2 * Math.PI * Math.random();
      edit.points.push(this.#place([px + radius * Math.cos(angle), py + radius * Math.sin(angle)]));
    };
    for (let i = 0; i < 4; i++) puff(at);
    this.#timer = setInterval(() => {
      puff(at);
      this.player.setStroke(edit);
    }, SPRAY_MS);
    const trail = along(at, SPRAY_GAP, puff);
    return { edit, drag: (pixel) => trail((at = pixel)) };
  }

  /**
   * A drag pans; a click probes, or picks a point. A swipe up or down is left to the page.
   * @param {Place} start
   * @param {boolean} scrolls
   * @returns {Gesture}
   */
  #look(start, scrolls) {
    const { store } = this.player;
    const { zoom } = store.view;
    const { viewport } = this.stage;
    /** @type {"click" | "pan" | "scroll"} */
    let intent = "click";
    return {
      drag: ([px, py]) => {
        const [dx, dy] = [px - start[0], py - start[1]];
        if (intent === "click" && Math.hypot(dx, dy) > 8) {
          intent = scrolls && Math.abs(dy) >= Math.abs(dx) ? "scroll" : "pan";
        }
        if (intent !== "pan") return;
        const [from, to] = [viewport.inZoom(start), viewport.inZoom([px, py])];
        store.setView({ zoom: rezoom(zoom, 1, [0, 0], [from[0] - to[0], from[1] - to[1]]) });
      },
      end: () => {
        if (intent !== "click") return;
        const { player, stage } = this;
        const row = stage.nearestNewRow(player.scene, start, REACH);
        if (row) player.click([row.x, row.y], null);
        else player.click(this.#place(start), stage.nearest(player.dots, start, 2 * REACH));
      },
      cancel: () => {
        this.tooltip.pointAt(null);
        if (intent === "pan") store.setView({ zoom });
      },
    };
  }

  /** @param {boolean} completed False if the browser took the touch for scrolling. */
  #finish(completed) {
    clearInterval(this.#timer);
    const gesture = this.#gesture;
    this.#gesture = null;
    if (gesture?.edit) {
      this.player.setStroke(null);
      this.player.store.edit(gesture.edit);
    }
    if (completed) gesture?.end?.();
    else gesture?.cancel?.();
  }

  /** @param {WheelEvent} event A plain wheel scrolls the page; a pinch arrives with Ctrl. */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { store } = this.player;
    const about = this.stage.viewport.inZoom(this.#pixel(event));
    const factor = Math.exp(clamp(event.deltaY, -30, 30) / 120);
    store.setView({ zoom: rezoom(store.view.zoom, factor, about) });
  }
}

/**
 * Visits evenly spaced pixels along a drag, however few events a quick hand produces.
 * @param {Place} start
 * @param {number} gap
 * @param {(pixel: Place) => void} visit
 */
function along(start, gap, visit) {
  let [x, y] = start;
  return (/** @type {Place} */ [toX, toY]) => {
    for (let left = Math.hypot(toX - x, toY - y); left >= gap; left -= gap) {
      [x, y] = [x + ((toX - x) * gap) / left, y + ((toY - y) * gap) / left];
      visit([x, y]);
    }
  };
}
