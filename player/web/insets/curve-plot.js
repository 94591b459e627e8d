/** Paints a chart's axes and curves, for the screen and for paper alike. */

/** @import {Pen} from "../stage/pen.js" */
/** @import {Series, Theme} from "../types.js" */
/** @import {StepAxis} from "./step-axis.js" */
/** @import {ValueAxis} from "./value-axis.js" */

/** @typedef {{series: Series[], across: StepAxis, up: ValueAxis}} Plot */

/** More curves than this are drawn thin, and are not listed above the chart. */
export const MOST_LISTED = 10;

/** @param {Series} series */
export function dashesOf({ dash }) {
  return (dash.match(/\d+/g) ?? []).map(Number);
}

/**
 * @param {Pen} pen With its origin at the plot's top left corner.
 * @param {Plot} plot
 * @param {{width: number, height: number, margin: number}} area `margin` is the room to its left.
 * @param {Theme} theme
 */
export function paintPlot(pen, { series, across, up }, { width, height, margin }, theme) {
  const em = 0.85 * theme.size;
  const y = (/** @type {number} */ share) => height * (1 - share);
  pen.save();
  pen.font = `${em}px ${theme.font}`;
  pen.fillStyle = theme.text;
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  for (const [share, label] of up.ticks(Math.max(height / (1.8 * em), 3))) {
    pen.globalAlpha = 0.13;
    pen.fillRect(0, y(share) - 0.5, width, 1);
    pen.globalAlpha = 0.85;
    pen.fillText(label, -0.4 * em, y(share), margin - 0.5 * em);
  }
  pen.textAlign = "center";
  pen.textBaseline = "top";
  for (const [share, label] of across.ticks(width / (0.7 * em * (`${across.last}`.length + 2)))) {
    const last = width + em - pen.measureText(label).width / 2; // Or it would be cut off.
    pen.fillText(label, Math.min(width * share, last), height + 0.45 * em);
  }

  pen.globalAlpha = 1;
  pen.beginPath();
  pen.rect(-4, -4, width + 8, height + 6);
  pen.clip();
  pen.lineJoin = "round";
  pen.lineWidth = theme.size / (series.length > MOST_LISTED ? 12 : 7);
  for (const line of series) {
    const { values } = line;
    pen.fillStyle = pen.strokeStyle = line.color ?? theme.text;
    pen.setLineDash(dashesOf(line));
    pen.beginPath();
    if (values.length === 1) {
      pen.arc(0, y(up.share(values[0])), 3, 0, 2 * Math.PI);
      pen.fill();
      continue;
    }
    values.forEach((value, i) => pen.lineTo(width * across.share(i), y(up.share(value))));
    pen.stroke();
  }
  pen.restore();
}
