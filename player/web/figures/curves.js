/** A chart for paper, with the steps still to come faded as they are on the screen. */

/** @import {Plot} from "../insets/curve-plot.js" */
/** @import {Chart} from "../types.js" */

import { number, percent } from "../dom.js";
import { dashesOf, paintPlot } from "../insets/curve-plot.js";
import { valueAt } from "../insets/curves.js";
import { line } from "./key.js";
import { ACCENT, BOLD, PAPER } from "./sheet.js";

/**
 * @param {import("../insets/curves.js").Curves} curves
 * @returns {import("./sheet.js").Figure}
 */
export function curvesFigure(curves, width = 700, height = 400) {
  const chart = /** @type {Chart & Plot} */ (curves.chart);
  const { scene, comparison, transport } = curves.player;
  const model = comparison ? "" : `${scene?.panels[0].model?.name}. `;
  return chartFigure(chart, transport.step, width, height, model);
}

/**
 * @param {Chart & Plot} chart
 * @param {number} step
 * @param {number} width
 * @param {number} height
 * @param {string} [model] A sentence that names it.
 * @returns {import("./sheet.js").Figure}
 */
export function chartFigure(chart, step, width, height, model = "") {
  const { steps } = chart.across;
  const area = { width: width - 96, height: height - 54, margin: 54 };
  const format = chart.percent ? percent : number;
  const logged = (/** @type {{log: boolean}} */ axis) => (axis.log ? " (log scale)" : "");
  return {
    name: chart.title.toLowerCase().replace(/\W+/g, "-"),
    title: chart.title,
    step,
    when: `step-${steps[step]}`,
    status: () => `${model}The key gives each value at step ${steps[step]}.`,
    width,
    height,
    paint(pen, at) {
      pen.translate(72, 8);
      paintPlot(pen, chart, area, PAPER);
      const x = area.width * chart.across.share(at);
      if (x < area.width) {
        Object.assign(pen, { fillStyle: PAPER.background, globalAlpha: 0.7 });
        pen.fillRect(x, 0, area.width - x + 2, area.height + 1);
        Object.assign(pen, { fillStyle: ACCENT, globalAlpha: 1 }).fillRect(
          x - 1,
          0,
          2,
          area.height,
        );
      }
      Object.assign(pen, { fillStyle: PAPER.text, font: BOLD, textAlign: "center" });
      pen.fillText(`Step${logged(chart.across)}`, area.width / 2, area.height + 40);
      pen.rotate(-Math.PI / 2);
      const what = chart.percent ? "Accuracy" : "Loss";
      pen.fillText(`${what}${logged(chart.up)}`, -area.height / 2, -58);
    },
    key: chart.series.map((series) => ({
      sample: line(series.color ?? PAPER.text, 2.2, dashesOf(series)),
      text: series.name,
      value: format(valueAt(series, step)),
    })),
  };
}
