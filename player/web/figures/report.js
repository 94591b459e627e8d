/** Finishes a report. player/exports/report writes its words and tables, and leaves room for figures. */

/** @import {Scene, View} from "../types.js" */
/** @import {Figure} from "./sheet.js" */

import { StepAxis } from "../insets/step-axis.js";
import { ValueAxis } from "../insets/value-axis.js";
import { withEdits } from "../stage/pending.js";
import { unpack } from "../unpack.js";
import { chartFigure } from "./curves.js";
import { PAPER, sheetOf } from "./sheet.js";
import { stageFigure } from "./stages.js";

/** Two charts stand side by side on the page. */
const CHART = { width: 400, height: 240 };

/**
 * The figures come from the report's own scene, so they agree with its words whatever is on show by now.
 * @param {Uint8Array<ArrayBuffer>} report
 * @param {Uint8Array<ArrayBuffer>} packed Its scene.
 */
export async function withFigures(report, packed) {
  const scene = /** @type {Scene & {step: number, view: View}} */ (await unpack(packed));
  const page = new DOMParser().parseFromString(new TextDecoder().decode(report), "text/html");
  for (const place of page.querySelectorAll("[data-figure]")) {
    const which = String(place.getAttribute("data-figure"));
    const sheet = sheetOf(figureOf(which, scene, scene.steps.indexOf(scene.step), scene.view));
    place.append(withOwnIds(sheet, which));
  }
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

/**
 * Every sheet numbers its parts from 1, and on one page they would use each other's.
 * @param {Element} sheet
 * @param {string} prefix
 */
function withOwnIds(sheet, prefix) {
  for (const part of sheet.querySelectorAll("*")) {
    for (const attribute of part.attributes) {
      attribute.value = attribute.value.replace(/\bpart(?=\d)/, `${prefix}-part`);
    }
  }
  sheet.setAttribute("role", "img");
  return sheet;
}

/**
 * @param {string} which "stage", or the name of one of the scene's charts.
 * @param {Scene} scene
 * @param {number} step
 * @param {View} view
 * @returns {Figure}
 */
function figureOf(which, scene, step, view) {
  if (which === "stage") {
    const moment = { scene, view, step, position: step, scale: 2, theme: PAPER };
    return stageFigure({ ...moment, ...withEdits(scene, []) });
  }
  const chart = Reflect.get(scene.charts, which);
  const across = new StepAxis(scene.steps, view.log_steps);
  const up = new ValueAxis(chart, view.log && !chart.percent);
  return chartFigure({ ...chart, across, up }, step, CHART.width, CHART.height);
}
