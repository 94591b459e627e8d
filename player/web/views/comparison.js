/** Compare's grid: a stage for each run, a map of where two disagree, and their accuracy. */

/** @import {Figure} from "../figures/sheet.js" */
/** @import {Picture} from "../stage/stage.js" */
/** @import {Player} from "./player.js" */
/** @import {Scene, Theme} from "../types.js" */

import { Curves, valueOnShow } from "../insets/curves.js";
import { el, percent, setText } from "../dom.js";
import { onPaper } from "./player-figure.js";
import { curvesFigure } from "../figures/curves.js";
import { formatButtons, saveMenu } from "../figures/save.js";
import { differenceFigure, panelCaption, stageFigure } from "../figures/stages.js";
import { Pointer } from "../controls/pointer.js";
import { Stage } from "../stage/stage.js";

export class Comparison {
  root = el("div", { class: "bl-comparison" });
  /** @type {ReturnType<Comparison["tile"]>[]} */
  #tiles = [];

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {Curves} */
    this.curves = new Curves(
      player,
      "accuracy",
      formatButtons(() => curvesFigure(this.curves)),
    );
    this.map = this.tile("disagreement", "Save the map of disagreement", differenceFigure);
    this.pickers = ["First run", "Second run"].map((name) => el("select", { "aria-label": name }));
    this.map.title.append(this.pickers[0], " ≠ ", this.pickers[1]);
    this.map.title.onchange = () => {
      const [one, other] = this.pickers.map((picker) => picker.selectedIndex);
      player.store.setView({ pair: [one, other] });
    };
  }

  /**
   * @param {string} name
   * @param {string} saving The name of its menu.
   * @param {(picture: Picture) => Figure} figure
   */
  tile(name, saving, figure) {
    const [stage, title, subtitle, readout] = [new Stage(), el("strong"), el("small"), el("b")];
    const menu = saveMenu(saving, () => figure(onPaper(this.player)), true);
    const head = el("div", { class: "bl-tile-head" }, title, subtitle, readout, menu);
    const root = el("div", { class: "bl-tile", "data-testid": name }, head, stage.root);
    return { root, stage, title, subtitle, readout, pointer: new Pointer(this.player, stage) };
  }

  get stages() {
    return [...this.#tiles, this.map].map(({ stage }) => stage);
  }

  /**
   * @param {Scene} scene
   * @param {Theme} theme
   */
  update({ panels, charts, disagreement, strip, bands }, theme) {
    this.root.toggleAttribute("data-labelled", strip || bands.flat().length > 0);
    if (panels.length !== this.#tiles.length) {
      this.#tiles = panels.map(
        (_, i) =>
          this.#tiles[i] ??
          this.tile("panel", `Save panel ${i + 1}`, (picture) => stageFigure(picture, i)),
      );
      // Two rows hold the panels, the map and the chart, which takes any cell that is left over.
      this.root.dataset.panels = String(panels.length);
      this.root.style.setProperty("--columns", String(Math.ceil(panels.length / 2) + 1));
      this.root.style.setProperty("--chart-span", String(1 + (panels.length % 2)));
      this.root.replaceChildren(
        ...this.#tiles.map(({ root }) => root),
        this.map.root,
        this.curves.root,
      );
      for (const picker of this.pickers) {
        picker.replaceChildren(...panels.map((_, i) => el("option", {}, String(i + 1))));
      }
    }
    this.#tiles.forEach(({ title, subtitle }, i) => {
      setText(title, (title.title = panels[i].title));
      setText(subtitle, (subtitle.title = panels[i].subtitle));
    });
    this.pickers.forEach((picker, i) => (picker.selectedIndex = disagreement?.pair[i] ?? i));
    this.curves.update(charts.accuracy, theme);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} describe
   */
  draw(picture, describe) {
    const { scene, step } = picture;
    this.#tiles.forEach(({ root, stage, readout }, i) => {
      const { model, title, notice } = scene.panels[i];
      const reached = Math.min(step, model?.steps ?? 0);
      stage.draw(picture, model);
      root.dataset.step = String(scene.steps[reached]);
      const curve = scene.charts.accuracy?.series.find(({ name }) => name === title);
      setText(
        readout,
        curve ? `${percent(valueOnShow(curve, step, picture.position))} training` : "",
      );
      if (describe) stage.describe(picture, title, notice);
      stage.heading.caption(panelCaption(scene, i, step));
    });
    const [one, other] = scene.disagreement?.pair ?? [0, 1];
    this.map.stage.drawDifference(picture, this.#tiles[one].stage, this.#tiles[other].stage);
    const counts = scene.disagreement?.counts;
    const count = counts?.[Math.min(step, counts.length - 1)];
    setText(
      this.map.readout,
      count === undefined ? "" : `on ${count} point${count === 1 ? "" : "s"}`,
    );
    if (describe)
      this.map.stage.describe(picture, `Where runs ${one + 1} and ${other + 1} disagree`, "");
    for (const { pointer } of [...this.#tiles, this.map]) pointer.tooltip.update();
    this.curves.seek(step, picture.position);
  }
}
