/** Beside the Playground's stage: the loss curve, and under it a choice of views. */

/** @import {Scene, Theme} from "../types.js" */
/** @import {Player} from "./player.js" */

import { weightsInset } from "../insets/weights.js";
import { confusionInset } from "../insets/confusion.js";
import { imagesInset } from "../insets/images.js";
import { importanceInset } from "../insets/ranking.js";
import { Curves } from "../insets/curves.js";
import { el, setPressed, setText } from "../dom.js";
import { hasFigure, insetFigure } from "../figures/insets.js";
import { onPaper } from "./player-figure.js";
import { curvesFigure } from "../figures/curves.js";
import { formatButtons, saveMenu } from "../figures/save.js";
import { pointForm, probeForm, probeInset } from "../insets/probe.js";
import { chosenIndex, classifierSelect } from "../controls/show.js";

/** @typedef {{nodes: (Node | string)[], seek: (step: number) => void}} Inset */

const TABS = {
  accuracy: "Accuracy",
  classifiers: "Classifiers",
  probe: "Probe",
  confusion: "Confusion",
  weights: "Weights",
};

const SMALLER = ["90%", "82%", "75%", "68%"];

/** @type {(text: string) => Inset} */
const message = (text) => ({ nodes: [el("p", {}, text)], seek() {} });

export class Side {
  #controls = el("div");
  #content = el("div", { class: "bl-inset", role: "region", "aria-label": "Details", tabindex: 0 });
  #inset = message("");
  /** @type {unknown[]} */
  #built = [];

  /** @param {Player} player */
  constructor(player) {
    const store = (this.store = player.store);
    /** @type {Curves} */
    this.loss = new Curves(
      player,
      "loss",
      formatButtons(() => curvesFigure(this.loss)),
    );
    this.lower = new Curves(player, "accuracy");
    this.forms = { place: probeForm(store), point: pointForm(store) };
    this.tabs = Object.entries(TABS).map(([tab, label]) =>
      el("button", { type: "button", name: tab, click: () => store.setView({ tab }) }, label),
    );
    const bar = el("div", { class: "bl-tabs", role: "group", "aria-label": "View" }, ...this.tabs);
    this.menu = saveMenu("Save this view", () =>
      this.lower.root.hidden ? insetFigure(onPaper(player)) : curvesFigure(this.lower),
    );
    bar.append(this.menu);
    const lower = el(
      "div",
      { class: "bl-lower" },
      bar,
      this.#controls,
      this.lower.root,
      this.#content,
    );
    this.root = el("div", { class: "bl-side" }, this.loss.root, lower);
  }

  /**
   * @param {Scene} scene
   * @param {Theme} theme
   * @param {number} step
   */
  update(scene, theme, step) {
    const { view, online } = this.store;
    const { model } = scene.panels[0];
    const classifiers = model?.classifiers ?? [];
    const tab = view.tab === "classifiers" && !model?.binary ? "accuracy" : view.tab;
    for (const button of this.tabs) {
      setPressed(button, button.name === tab);
      button.hidden = button.name === "classifiers" && !model?.binary;
      if (button.name === "probe") {
        setText(button, scene.tree === undefined ? TABS.probe : "Tree");
        button.hidden = !online && !scene.probe && scene.tree === undefined;
      }
    }
    const position = chosenIndex(view.classifier, classifiers);
    const only = position ? position - 1 : null;
    const charted = tab === "accuracy" || tab === "classifiers";
    this.lower.root.hidden = !charted;
    this.#content.hidden = charted;
    this.menu.hidden = !(charted ? model : hasFigure(scene, tab));

    const inputs = [`${tab} ${classifiers} ${!scene.projection} ${!scene.images}`, scene, only];
    if (inputs[0] !== this.#built[0])
      this.#controls.replaceChildren(this.#control(scene, tab, classifiers));
    const select = this.#controls.querySelector("select");
    if (select) select.selectedIndex = position;
    if (inputs.some((input, i) => input !== this.#built[i])) {
      this.#inset = charted ? message("") : this.#build(scene, tab, only);
      this.#content.replaceChildren(...this.#inset.nodes);
    }
    this.#built = inputs;
    const rows = scene.classes.length * ({ confusion: 2, probe: 1 }[tab] ?? 0);
    this.root.classList.toggle("bl-tall-table", rows > 8);
    this.#fit(!charted && tab !== "weights", step);
    this.loss.update(scene.charts.loss, theme);
    if (charted) this.lower.update(scene.charts[tab], theme, tab === "classifiers" ? only : null);
  }

  /**
   * @param {number} step
   * @param {number} position
   */
  seek(step, position) {
    this.loss.seek(step, position);
    this.lower.seek(step, position);
    this.#inset.seek(step);
  }

  /**
   * Smaller type, if that saves a table from being cut.
   * @param {boolean} isTable
   * @param {number} step
   */
  #fit(isTable, step) {
    const box = this.#content;
    box.style.fontSize = "";
    if (!isTable) return;
    this.#inset.seek(step);
    for (const size of SMALLER) {
      if (box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight) return;
      box.style.fontSize = `max(${size}, 10.5px)`;
    }
  }

  /**
   * @param {Scene} scene
   * @param {string} tab
   * @param {string[]} classifiers
   */
  #control({ projection, images }, tab, classifiers) {
    if (tab === "probe" && this.store.online) return this.forms[projection ? "point" : "place"];
    if (tab !== "classifiers" && (tab !== "weights" || images)) return "";
    return classifierSelect(classifiers, (classifier) => this.store.setView({ classifier }));
  }

  /**
   * @param {Scene} scene
   * @param {string} tab
   * @param {number | null} only
   */
  #build(scene, tab, only) {
    const { model } = scene.panels[0];
    const { confusion, weights, importance, images } = scene;
    if (!model) return message("There is no model yet.");
    if (tab === "probe") return probeInset(scene, model);
    if (tab === "weights" && weights) return weightsInset(scene, model, weights, only);
    if (tab === "weights" && importance) return importanceInset(scene, model, importance, only);
    if (tab === "weights" && images) return imagesInset(scene, model, images);
    if (tab !== "confusion" || !confusion) return message("Working…");
    return confusionInset(scene.classes, confusion);
  }
}
