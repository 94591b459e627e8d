/** The bar above the stage: drawing tools, the views on offer, and zoom. */

/** @import {IconName} from "../dom.js" */
/** @import {Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, iconButton, setPressed, setText } from "../dom.js";
import { dropdown } from "./dropdown.js";
import { WHOLE, rezoom } from "../stage/viewport.js";

/** @type {[IconName, string, string][]} */
const TOOLS = [
  ["look", "Look", "Click a place to probe it, or drag to pan"],
  ["point", "Point", "Click to add one point of the chosen class"],
  ["spray", "Spray", "Drag to spray points of the chosen class"],
  ["move", "Move", "Drag a point"],
  ["erase", "Erase", "Drag over points to remove them"],
];

export class Tools {
  root = el("div", { class: "bl-bar" });
  tool = "look";
  /** The class that the pen draws. */
  label = 0;
  #offered = "";
  #menu = el("div", { class: "bl-menu" });
  #summary = el("summary", { title: "More views of the model" });
  #show = dropdown("bl-show", this.#summary, this.#menu);

  /**
   * @param {Store} store
   * @param {boolean} editable
   * @param {HTMLElement[]} extras
   */
  constructor(store, editable, extras) {
    this.store = store;
    this.buttons = TOOLS.map(([tool, label, help]) => {
      const button = iconButton(tool, label, () => this.choose(tool), help);
      button.append(el("span", { class: "bl-wide" }, label));
      return button;
    });
    this.undo = iconButton("undo", "Undo", () => store.edit({ kind: "undo" }), "Undo (Ctrl+Z)");
    this.redo = iconButton("redo", "Redo", () => store.edit({ kind: "redo" }), "Redo (Ctrl+Y)");
    const clear = iconButton(
      "clear",
      "Clear",
      () => store.edit({ kind: "clear" }),
      "Clear all points",
    );
    const zoom = (/** @type {number} */ by) => store.setView({ zoom: rezoom(store.view.zoom, by) });
    const fit = () => {
      store.setView({ zoom: WHOLE });
      if (store.online) store.edit({ kind: "fit" });
    };
    if (editable) {
      this.root.append(
        el("div", { class: "bl-group", role: "group", "aria-label": "Tool" }, ...this.buttons),
        el("div", { class: "bl-group" }, this.undo, this.redo, clear),
      );
    }
    this.root.append(
      this.#show,
      el(
        "div",
        { class: "bl-group bl-end" },
        iconButton("plus", "Zoom in", () => zoom(2 / 3), "Zoom in (Shift and arrows pan)"),
        iconButton("minus", "Zoom out", () => zoom(3 / 2)),
        iconButton("fit", "Fit to data", fit),
        ...extras,
      ),
    );
  }

  /**
   * @param {string} tool
   * @param {number} [label]
   */
  choose(tool, label = this.label) {
    this.tool = tool;
    this.label = label;
    this.store.emit("change");
  }

  /** @param {Scene} scene */
  update(scene) {
    const { view, canUndo, canRedo, edits } = this.store;
    this.buttons.forEach((button, i) => setPressed(button, TOOLS[i][0] === this.tool));
    this.undo.disabled = !canUndo && !edits.length;
    this.redo.disabled = !canRedo && !edits.length;
    const classifiers = scene.panels[0].model?.classifiers ?? [];
    const offered = JSON.stringify([scene.layers, classifiers]);
    if (offered !== this.#offered) this.#buildMenu(scene.layers, classifiers);
    this.#offered = offered;
    this.#show.hidden = !Object.keys(scene.layers).length;
    const on = view.layers.filter((layer) => layer in scene.layers);
    setText(this.#summary, on.length ? `Show (${on.length})` : "Show");
    for (const box of this.#menu.querySelectorAll("input")) box.checked = on.includes(box.name);
    const select = this.#menu.querySelector("select");
    if (select) select.selectedIndex = chosenIndex(view.classifier, classifiers);
  }

  /**
   * @param {Record<string, string>} layers
   * @param {string[]} classifiers
   */
  #buildMenu(layers, classifiers) {
    const { store } = this;
    const toggled = (/** @type {string} */ name, /** @type {boolean} */ on) => {
      return [...store.view.layers.filter((layer) => layer !== name), ...(on ? [name] : [])];
    };
    this.#menu.replaceChildren(
      ...Object.entries(layers).map(([name, label]) => {
        const box = el("input", { type: "checkbox", name });
        box.onchange = () => store.setView({ layers: toggled(name, box.checked) });
        return el("label", {}, box, label);
      }),
    );
    if (!("boundaries" in layers)) return;
    const select = classifierSelect(classifiers, (classifier) => {
      store.setView({ classifier, layers: toggled("boundaries", true) });
    });
    this.#menu.firstElementChild?.after(select);
  }
}

/**
 * @param {string[]} classifiers
 * @param {(classifier: number | null) => void} choose
 */
export function classifierSelect(classifiers, choose) {
  const options = ["All classifiers", ...classifiers].map((name) => el("option", {}, name));
  const select = el("select", { "aria-label": "Classifier" }, ...options);
  select.onchange = () => choose(select.selectedIndex ? select.selectedIndex - 1 : null);
  return select;
}

/**
 * The chosen classifier's position in that menu: 0 for all, or for one that this model lacks.
 * @param {number | null} classifier
 * @param {string[]} classifiers
 */
export function chosenIndex(classifier, classifiers) {
  return classifier !== null && classifier < classifiers.length ? classifier + 1 : 0;
}
