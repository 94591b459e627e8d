/** Beside the Playground's stage: the loss curve, and under it the insets that the scene lists. */

/** @import {Drawn} from "../insets/registry.js" */
/** @import {Advice, Inset, Scene, Theme} from "../types.js" */
/** @import {Player} from "./player.js" */

import { chosenIndex, classifierSelect } from "../controls/show.js";
import { el, setPressed, setText } from "../dom.js";
import { curvesFigure } from "../figures/curves.js";
import { above, insetFigure } from "../figures/insets.js";
import { formatButtons, saveMenu } from "../figures/save.js";
import { Curves } from "../insets/curves.js";
import { pointForm, probeForm } from "../insets/probe-forms.js";
import { drawingNamed } from "../insets/registry.js";
import { ResultView } from "./result.js";

/** The one drawing that is no file in insets/drawings/: curves, like those of the loss. */
const CHART = "chart";
const RESULT = "result";
const SMALLER = ["90%", "82%", "75%", "68%"];

/** @type {(text: string) => Drawn} */
const message = (text) => ({ title: "", nodes: [el("p", {}, text)], seek() {} });

export class Side {
  /** For the shell to fill. */
  underProbe = el("div", { class: "bl-under-probe" });
  #bar = el("div", { class: "bl-tabs", role: "group", "aria-label": "View" });
  /** @type {HTMLButtonElement[]} */
  #tabs = [];
  #picker = el("div", { class: "bl-picker" });
  #pickerFor = "";
  #content = el("div", { class: "bl-inset", role: "region", "aria-label": "Details", tabindex: 0 });
  #drawn = message("");
  /** @type {unknown[]} */
  #drawnFor = [];

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.store = player.store;
    /** @type {Curves} */
    this.loss = new Curves(
      player,
      "loss",
      formatButtons(() => curvesFigure(this.loss)),
    );
    this.lower = new Curves(player, "accuracy");
    this.result = new ResultView(player);
    this.forms = { place: probeForm(this.store), point: pointForm(this.store) };
    this.menu = saveMenu("Save this view", () => this.#figure());
    this.#bar.append(this.menu);
    const parts = [this.#bar, this.#picker, this.result.root, this.lower.root, this.#content];
    const lower = el("div", { class: "bl-lower" }, ...parts, this.underProbe);
    this.root = el("div", { class: "bl-side" }, this.loss.root, lower);
  }

  /**
   * @param {Scene} scene
   * @param {Theme} theme
   * @param {number} step
   */
  update(scene, theme, step) {
    const { tab, inset, only } = this.#chosen(scene);
    const charted = inset?.drawing === CHART;
    this.#updateTabs(scene, tab);
    this.#updatePicker(scene, tab, inset, only);
    const { model } = scene.panels[0];
    const result = inset?.drawing === RESULT && model && inset.numbers;
    this.result.root.hidden = !result;
    this.lower.root.hidden = !charted && !result;
    const isInResult = this.result.charts.contains(this.lower.root);
    if (result && !isInResult) this.result.charts.append(this.lower.root);
    if (!result && isInResult) this.#content.before(this.lower.root);
    this.#content.hidden = charted || Boolean(result);
    if (result) this.result.update(result, scene, model);
    this.underProbe.hidden = inset?.picks !== "probe" || !model;
    this.menu.hidden = !inset?.numbers;

    const inputs = [scene, tab, only];
    if (inputs.some((input, i) => input !== this.#drawnFor[i])) {
      this.#drawn = this.#content.hidden ? message("") : this.#draw(scene, false);
      this.#content.replaceChildren(...this.#drawn.nodes);
    }
    this.#drawnFor = inputs;
    // Room is kept while numbers are on their way, so that the curves above do not jump twice.
    const waiting = model && inset && inset.numbers === undefined;
    const room = result ? RESULT : this.#drawn.room;
    if (!waiting) this.player.root.dataset.room = room ?? "";
    this.#fit(step);
    this.loss.update(scene.charts.loss, theme);
    if (charted) this.lower.update(inset.numbers, theme, only);
    if (result) this.lower.update(result.chart, theme);
  }

  /**
   * @param {number} step
   * @param {number} position
   */
  seek(step, position) {
    this.loss.seek(step, position);
    this.lower.seek(step, position);
    if (!this.result.root.hidden) this.result.seek(step, position);
    this.#drawn.seek(step, position);
  }

  /**
   * The open tab, its inset if there is such a tab, and the one classifier that it is to show.
   * @param {Scene} scene
   * @returns {{tab: string, inset: Inset | null | undefined, only: number | null}}
   */
  #chosen({ insets = {}, panels }) {
    const { view } = this.store;
    // A tab that this model has no use for gives way to the first.
    const tab = insets[view.tab] === null ? Object.keys(insets)[0] : view.tab;
    const inset = Object.hasOwn(insets, tab) ? insets[tab] : undefined;
    const position = chosenIndex(view.classifier, panels[0].model?.classifiers ?? []);
    return { tab, inset, only: inset?.picks === "classifier" && position ? position - 1 : null };
  }

  /**
   * Buttons are replaced only if the list changes, so that the one in focus stays.
   * @param {Scene} scene
   * @param {string} open
   */
  #updateTabs({ insets = {} }, open) {
    const names = Object.keys(insets);
    if (`${names}` !== `${this.#tabs.map((button) => button.name)}`) {
      for (const button of this.#tabs) button.remove();
      this.#tabs = names.map((tab) =>
        el("button", { type: "button", name: tab, click: () => this.store.setView({ tab }) }),
      );
      this.#bar.prepend(...this.#tabs);
    }
    for (const button of this.#tabs) {
      const inset = insets[button.name];
      setText(button, inset?.label ?? "");
      setPressed(button, button.name === (insets[open]?.under ?? open));
      // With no Python to ask, a tab that has no numbers would never get any.
      button.hidden = !inset || Boolean(inset.under) || !(this.store.online || inset.numbers);
    }
    const shown = this.#tabs.filter((button) => !button.hidden);
    this.#bar.classList.toggle("bl-crowded", shown.length > 4);
  }

  /**
   * The control above the inset: a menu of the classifiers, or a form that moves the probe.
   * Beside it is the tick box for the tab's other inset, if it has one.
   * @param {Scene} scene
   * @param {string} tab
   * @param {Inset | null | undefined} inset
   * @param {number | null} only
   */
  #updatePicker({ panels, cells, classes, insets = {} }, tab, inset, only) {
    const { store } = this;
    // Two classes have one formula, so there is none to choose.
    const classifiers = classes.length > 2 ? (panels[0].model?.classifiers ?? []) : [];
    const home = inset?.under ?? tab;
    const other = Object.keys(insets).find((name) => insets[name]?.under === home);
    const wanted = JSON.stringify([inset?.picks, classifiers, Boolean(cells), other]);
    if (wanted !== this.#pickerFor) {
      this.#pickerFor = wanted;
      this.#picker.replaceChildren();
      if (inset?.picks === "classifier" && classifiers.length) {
        const choose = (/** @type {number | null} */ classifier) => store.setView({ classifier });
        this.#picker.append(classifierSelect(classifiers, choose));
      } else if (inset?.picks === "probe" && store.online) {
        this.#picker.append(cells ? this.forms.point : this.forms.place);
      }
      if (other) {
        const box = el("input", { type: "checkbox" });
        box.onchange = () => store.setView({ tab: box.checked ? other : home });
        this.#picker.append(el("label", {}, box, insets[other]?.label ?? ""));
      }
    }
    const box = /** @type {HTMLInputElement | null} */ (
      this.#picker.querySelector("[type=checkbox]")
    );
    if (box) box.checked = tab === other;
    const select = this.#picker.querySelector("select");
    if (select) select.selectedIndex = only === null ? 0 : only + 1;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} saved
   */
  #draw(scene, saved) {
    const { tab, inset, only } = this.#chosen(scene);
    const { model } = scene.panels[0];
    if (!inset) return message(`There is no view named “${tab}”. Choose one above.`);
    if (!model) return message("There is no model yet.");
    if (inset.numbers === undefined) return message("Working…");
    if (inset.numbers === null) return message("");
    const follow = this.store.online && !saved ? this.#follow : undefined;
    return drawingNamed(inset.drawing)(inset.numbers, { scene, model, only, saved, follow });
  }

  /** @param {Pick<Advice, "action">} advice */
  #follow = ({ action }) => {
    // The button is about to go, and would take the keyboard's place with it.
    this.#content.focus({ preventScroll: true });
    this.store.step = null;
    this.store.edit(action);
  };

  #figure() {
    const { scene, step, root } = this.player;
    const inset = scene && this.#chosen(scene).inset;
    if (!inset?.numbers || !scene) throw new Error("It has not been drawn yet.");
    if (inset.drawing === CHART) return curvesFigure(this.lower);
    const name = inset.label.toLowerCase().replace(/\W+/g, "-");
    const figure = insetFigure(name, this.#draw(scene, true), { scene, step }, root);
    return inset.drawing === RESULT ? above(figure, curvesFigure(this.lower)) : figure;
  }

  /**
   * Smaller type, if that saves a table from being cut.
   * @param {number} step
   */
  #fit(step) {
    const box = this.#content;
    box.style.fontSize = "";
    if (!this.#drawn.shrinks) return;
    this.#drawn.seek(step);
    for (const size of SMALLER) {
      if (box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight) return;
      box.style.fontSize = `max(${size}, 10.5px)`;
    }
  }
}
