/**
 * A Plotly chart that advances with the player. Plotly draws the whole run once; playing only
 * slides a translucent cover over the steps still to come.
 */

/** @import {Chart, Series, Theme} from "../types.js" */
/** @import {Figure} from "../figures/sheet.js" */
/** @import {Player} from "../player.js" */

import { clamp, el, number, percent, setText, svg } from "../dom.js";
import { drawnByPlotly, loadPlotly } from "../figures/charts.js";
import { line } from "../figures/key.js";
import { saveMenu } from "../figures/save.js";
import { PAPER } from "../figures/sheet.js";
import { StepAxis } from "./step-axis.js";

const MOST_LISTED = 10;
const NOW = "#3b52c4";

/** @param {string} text Plotly reads tags and entities in names. */
function literal(text) {
  return text.replace(/[&<>$%]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export class Curves {
  #head = el("div", { class: "bl-chart-head" });
  #legend = el("div", { class: "bl-readouts" });
  #graph = el("div", { class: "bl-graph" });
  #cover = el("div", { class: "bl-cover" });
  #track = el("div", { class: "bl-track" }, this.#cover);
  #body = el("div", { class: "bl-chart-body", role: "img" }, this.#graph, this.#track);
  root = el("div", { class: "bl-chart" }, this.#head, this.#body);
  /** @type {Chart | undefined} */
  #chart;
  /** @type {[Series, HTMLElement][]} */
  #readouts = [];
  /** @type {unknown[]} */
  #drawn = [];
  #timer = 0;
  #axis = new StepAxis(1, false);

  /**
   * @param {Player} player
   * @param {string} name
   * @param {boolean} offersLogSteps One chart does, for all of a player's charts.
   */
  constructor(player, name, offersLogSteps = true) {
    this.player = player;
    this.root.dataset.testid = `${name}-chart`;
    this.log = el("input", { type: "checkbox" });
    this.log.onchange = () => player.store.setView({ log: this.log.checked });
    this.logSteps = el("input", { type: "checkbox" });
    this.logSteps.onchange = () => player.store.setView({ log_steps: this.logSteps.checked });
    this.logLabel = el("label", { title: "A logarithmic axis of loss" }, this.log, "Log scale");
    const help = { title: "A logarithmic axis of steps, which spreads out the early ones" };
    const steps = offersLogSteps ? el("label", help, this.logSteps, "Log steps") : "";
    const menu = saveMenu(offersLogSteps ? `Save the ${name} chart` : "Save the lower chart", () =>
      this.figure(),
    );
    this.#head.append(this.#legend, el("span", { class: "bl-scales" }, this.logLabel, steps, menu));
    this.#body.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#track.getBoundingClientRect();
      player.transport.seek(this.#axis.stepAt(clamp((clientX - left) / width, 0, 1)));
    });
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
    this.#chart = { ...chart, series: chart.series.filter((_, i) => (only ?? i) === i) };
    this.log.checked = log;
    this.logLabel.hidden = chart.percent;
    this.logSteps.checked = logSteps;
    this.#axis = new StepAxis(this.player.transport.last, logSteps);
    this.#buildHead(this.#chart, theme);
    // The stage paints first: Plotly waits until the frame is on the screen.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const plotly = await loadPlotly(this.player.store.plotly).catch(() => null);
      if (plotly && this.#drawn === inputs) this.#plot(plotly, theme);
    }, 30);
  }

  /**
   * @param {number} step
   * @param {number} position
   */
  seek(step, position) {
    const format = this.#chart?.percent ? percent : number;
    for (const [{ values }, readout] of this.#readouts) {
      setText(readout, format(values[Math.min(step, values.length - 1)]));
    }
    this.#cover.style.translate = `${100 * this.#axis.share(position)}%`;
  }

  /**
   * The chart for paper, with the steps still to come faded as they are on the screen.
   * @returns {Promise<Figure>}
   */
  async figure(width = 700, height = 400) {
    const chart = /** @type {Chart} */ (this.#chart);
    const [axis, { step }] = [this.#axis, this.player];
    const margin = { l: 64, t: 8, r: 16, b: 42, autoexpand: false };
    const [traces, layout] = this.#specification(chart, PAPER, { width, height, margin });
    const title = (/** @type {string} */ text) => ({ text, font: { size: 13, weight: "bold" } });
    layout.xaxis.title = title(axis.log ? "Step (log scale)" : "Step");
    layout.yaxis.title = title(
      `${chart.percent ? "Accuracy" : "Loss"}${this.log.checked ? " (log scale)" : ""}`,
    );
    const picture = await drawnByPlotly(await loadPlotly(this.player.store.plotly), traces, layout);
    const format = chart.percent ? percent : number;
    const [across, down] = [width - margin.l - margin.r, height - margin.t - margin.b];
    return {
      name: chart.title.toLowerCase().replace(/\W+/g, "-"),
      title: chart.title,
      step,
      status: () => `The key gives each value at step ${step}.`,
      width,
      height,
      paint(pen, at) {
        pen.embed(picture);
        const x = across * axis.share(at);
        if (x >= across) return;
        pen.translate(margin.l, margin.t);
        Object.assign(pen, { fillStyle: PAPER.background, globalAlpha: 0.7 });
        pen.fillRect(x, 0, across - x, down);
        Object.assign(pen, { fillStyle: NOW, globalAlpha: 1 }).fillRect(x - 1, 0, 2, down);
      },
      key: chart.series.map(({ name, color, dash, values }) => ({
        sample: line(color ?? PAPER.text, 2.2, (dash.match(/\d+/g) ?? []).map(Number)),
        text: name.replace(/^(\d+):$/, "run $1"),
        value: format(values[Math.min(step, values.length - 1)]),
      })),
    };
  }

  /**
   * @param {Chart} chart
   * @param {Theme} theme
   */
  #buildHead({ title, series, percent: isShare }, theme) {
    this.#readouts = series.length > MOST_LISTED ? [] : series.map((line) => [line, el("b")]);
    const entries = this.#readouts.map(([{ name, color, dash }, readout]) => {
      const stroke = { stroke: color ?? theme.text, "stroke-width": 2.5 };
      const dashes = { "stroke-dasharray": dash === "solid" ? "none" : dash };
      const path = svg("path", { d: "M0 4h22", ...stroke, ...dashes });
      const sample = svg("svg", { viewBox: "0 0 22 8", "aria-hidden": true }, path);
      return el("span", {}, sample, el("span", { title: name }, name), readout);
    });
    this.#legend.replaceChildren(el("strong", {}, title), ...entries);
    const format = isShare ? percent : number;
    const story = this.#readouts.map(([{ name, values }]) => {
      return `${name} goes from ${format(values[0])} to ${format(values[values.length - 1])}`;
    });
    this.#body.setAttribute("aria-label", `${title} by step. ${story.join("; ")}`);
  }

  /**
   * @param {any} plotly
   * @param {Theme} theme
   */
  #plot(plotly, theme) {
    const { offsetWidth: width, offsetHeight: height } = this.#body;
    if (!this.#chart || width < 80 || height < 40) return;
    const { offsetLeft: l, offsetTop: t, offsetWidth: across, offsetHeight: down } = this.#track;
    const margin = { l, t, r: width - l - across, b: height - t - down };
    const [traces, layout] = this.#specification(this.#chart, theme, { width, height, margin });
    plotly.react(this.#graph, traces, layout, { displayModeBar: false });
  }

  /**
   * @param {Chart} chart
   * @param {Theme} theme
   * @param {object} size
   * @returns {[object[], any]} Plotly's traces and layout.
   */
  #specification({ series, percent: isShare }, theme, size) {
    const log = this.log.checked;
    const axis = { fixedrange: true, zeroline: false, gridcolor: "#8883", ticklabelstandoff: 3 };
    const font = { family: theme.font, size: 0.85 * theme.size, color: theme.text };
    const crowded = series.length > MOST_LISTED;
    const traces = series.map(({ name, color, dash, values }) => ({
      x: this.#axis.places(values),
      y: values,
      name: literal(name),
      mode: values.length > 1 ? "lines" : "markers",
      line: { color: color ?? theme.text, dash, width: theme.size / (crowded ? 12 : 7) },
      hovertemplate: isShare ? "%{y:.2%}" : "%{y:.6g}",
    }));
    const layout = {
      ...size,
      font,
      paper_bgcolor: theme.background,
      plot_bgcolor: theme.background,
      showlegend: false,
      dragmode: false,
      hovermode: crowded ? "closest" : "x unified",
      hoverlabel: { bgcolor: theme.background, font, namelength: 40 },
      xaxis: {
        ...axis,
        ...this.#axis.layout,
        showgrid: false,
        tickformat: "d",
        unifiedhovertitle: { text: "Step %{x}" },
        spikethickness: 1,
      },
      yaxis: isShare
        ? { ...axis, tickformat: ".0%", autorangeoptions: { clipmin: -0.01, clipmax: 1.01 } }
        : { ...axis, type: log ? "log" : "linear", rangemode: "tozero", exponentformat: "e" },
    };
    return [traces, layout];
  }
}
