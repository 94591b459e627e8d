/**
 * A chart that advances with the player. The whole run is painted once; playing only slides a
 * translucent cover over the steps still to come.
 */

/** @import {Chart, Series, Theme} from "../types.js" */
/** @import {Plot} from "./curve-plot.js" */
/** @import {Player} from "../views/player.js" */

import { Menu } from "../controls/menu.js";
import { clamp, el, freshPen, icon, number, percent, setText, svg } from "../dom.js";
import { indexOfStep } from "../steps.js";
import { MOST_LISTED, paintPlot } from "./curve-plot.js";
import { StepAxis } from "./step-axis.js";
import { ValueAxis } from "./value-axis.js";

export class Curves {
  #head = el("div", { class: "bl-chart-head" });
  #legend = el("div", { class: "bl-readouts" });
  #graph = el("canvas", { class: "bl-graph" });
  #cover = el("div", { class: "bl-cover" });
  #track = el("div", { class: "bl-track" }, this.#cover);
  #rule = el("div", { class: "bl-rule" });
  #hint = el("div", { class: "bl-chart-hint", hidden: "" });
  #body = el("div", { class: "bl-chart-body", role: "img" }, this.#graph, this.#track, this.#hint);
  root = el("div", { class: "bl-chart" }, this.#head, this.#body);
  /** @type {Chart & Plot | undefined} */
  chart;
  /** @type {[Series, HTMLElement][]} */
  #readouts = [];
  /** @type {unknown[]} */
  #drawn = [];
  #look = "";

  /**
   * @param {Player} player
   * @param {string} name
   * @param {HTMLElement} [saving] With buttons that save it, it has a menu, for all of a player's charts.
   */
  constructor(player, name, saving) {
    this.player = player;
    this.root.dataset.testid = `${name}-chart`;
    this.log = el("input", { type: "checkbox" });
    this.log.onchange = () => player.store.setView({ log: this.log.checked });
    this.logSteps = el("input", { type: "checkbox" });
    this.logSteps.onchange = () => player.store.setView({ log_steps: this.logSteps.checked });
    this.logLabel = el("label", { title: "A logarithmic axis of loss" }, this.log, "Log scale");
    const help = { title: "A logarithmic axis of steps, which spreads out the early ones" };
    const steps = el("label", help, this.logSteps, "Log steps");
    const label = { "aria-label": `Options of the ${name} chart`, title: "Axes, and saving" };
    const opener = el("button", label, icon("more"));
    const options = new Menu("bl-quiet", opener, this.logLabel, steps, saving ?? "").root;
    this.#head.append(this.#legend, saving ? options : "");
    this.#track.append(this.#rule);
    this.#body.onclick = (event) => {
      if (this.chart) player.transport.seek(this.chart.across.stepAt(this.#shares(event)[0]));
    };
    this.#body.onpointermove = (event) => event.pointerType === "touch" || this.#hover(event);
    this.#body.onpointerleave = () => (this.#hint.hidden = true);
  }

  /**
   * @param {Chart | undefined} chart
   * @param {Theme} theme
   * @param {number | null} [only] The one series to show.
   */
  update(chart, theme, only = null) {
    this.root.style.visibility = chart ? "" : "hidden";
    const log = this.player.store.view.log && !chart?.percent;
    const logSteps = this.player.store.view.log_steps;
    const { offsetWidth: width, offsetHeight: height } = this.#body;
    const inputs = [chart, theme, only, log, logSteps, width, height];
    if (!chart || inputs.every((input, i) => input === this.#drawn[i])) return;
    this.#drawn = inputs;
    const shown = { ...chart, series: chart.series.filter((_, i) => (only ?? i) === i) };
    const across = new StepAxis(this.player.transport.steps, logSteps);
    this.chart = { ...shown, across, up: new ValueAxis(shown, log) };
    this.log.checked = log;
    this.logLabel.hidden = chart.percent;
    this.logSteps.checked = logSteps;
    this.#hint.hidden = true;
    this.#buildHead(shown, theme);
    this.#paint(this.chart, theme);
  }

  /**
   * @param {number} step
   * @param {number} position
   */
  seek(step, position) {
    const format = this.chart?.percent ? percent : number;
    for (const [series, readout] of this.#readouts)
      setText(readout, format(valueOnShow(series, step, position)));
    this.#cover.style.translate = `${100 * (this.chart?.across.share(position) ?? 0)}%`;
  }

  /**
   * @param {Chart} chart
   * @param {Theme} theme
   */
  #buildHead({ title, series, percent: isShare }, theme) {
    const listed = series.length > MOST_LISTED ? [] : series;
    const format = isShare ? percent : number;
    const story = listed.map(({ name, values }) => {
      return `${name} goes from ${format(values[0])} to ${format(values[values.length - 1])}`;
    });
    this.#body.setAttribute("aria-label", `${title} by step. ${story.join("; ")}`);

    // The same head is left in place, since a new one would cost a layout before the painting.
    const look = JSON.stringify([title, theme.text, listed.map((one) => [one.name, one.color])]);
    const same = look === this.#look;
    this.#look = look;
    this.#readouts = listed.map((line, i) => [line, same ? this.#readouts[i][1] : el("b")]);
    if (same) return;
    this.root.classList.toggle("bl-headline", listed[0]?.name === "training" && !isShare);
    const entries = this.#readouts.map(([{ name, color, dash }, readout]) => {
      const stroke = { stroke: color ?? theme.text, "stroke-width": 2.5 };
      const dashes = { "stroke-dasharray": dash === "solid" ? "none" : dash };
      const path = svg("path", { d: "M0 4h22", ...stroke, ...dashes });
      const sample = svg("svg", { viewBox: "0 0 22 8", "aria-hidden": true }, path);
      return el("span", {}, sample, el("span", { title: name }, name), readout);
    });
    this.#legend.replaceChildren(el("strong", {}, title), ...entries);
  }

  /**
   * @param {Plot} plot
   * @param {Theme} theme
   */
  #paint(plot, theme) {
    const { offsetWidth, offsetHeight } = this.#body;
    if (offsetWidth < 80 || offsetHeight < 40) return;
    const { offsetLeft: margin, offsetTop, offsetWidth: width, offsetHeight: height } = this.#track;
    const pen = freshPen(this.#graph, offsetWidth, offsetHeight, theme.density);
    pen.translate(margin, offsetTop);
    paintPlot(pen, plot, { width, height, margin }, theme);
    this.#graph.dataset.curves = String(plot.series.length);
  }

  /** @param {MouseEvent} event How far across and up the plot it is. */
  #shares({ clientX, clientY }) {
    const { left, bottom, width, height } = this.#track.getBoundingClientRect();
    // A click has whole pixels where a move has fractions, and both must name the same step.
    return [clamp((Math.floor(clientX) - left) / width, 0, 1), (bottom - clientY) / height];
  }

  /** @param {PointerEvent} event Lists each curve's value there, or among many the nearest's. */
  #hover(event) {
    if (!this.chart) return;
    const { series, across, up } = this.chart;
    const [x, y] = this.#shares(event);
    const step = across.stepAt(x);
    const gap = (/** @type {Series} */ one) => Math.abs(up.share(valueAt(one, step)) - y);
    const listed = this.#readouts.length ? series : [series.toSorted((a, b) => gap(a) - gap(b))[0]];
    const rows = listed.map((one) => {
      const value = valueAt(one, step);
      return el("div", {}, `${one.name}: ${up.percent ? percent(value) : number(value, 6)}`);
    });
    this.#hint.replaceChildren(el("strong", {}, `Step ${across.steps[step]}`), ...rows);
    this.#hint.hidden = false;
    this.#hint.classList.toggle("bl-left", x > 0.5);
    this.#rule.style.left = `${100 * across.share(step)}%`;
  }
}

/** @type {(series: Series, step: number) => number} A shorter run rests at its last step. */
export const valueAt = ({ values }, step) => values[Math.min(step, values.length - 1)];

/** @type {(series: Series, step: number, position: number) => number} That of the picture. */
export const valueOnShow = (series, step, position) =>
  series.gliding?.values[indexOfStep(series.gliding.positions, position)] ?? valueAt(series, step);
