/** The Show menu: the layers on offer, and zoom. */

/** @import {Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, iconButton, setText } from "../dom.js";
import { layersOn, switching } from "../stage/layers/chosen.js";
import { exactOf } from "../stage/layers/exact.js";
import { showsOneBoundary } from "../stage/one-boundary.js";
import { WHOLE, rezoom } from "../stage/viewport.js";
import { Menu } from "./menu.js";

export class ShowMenu {
  #offered = "";
  #layers = el("div", { class: "bl-layers" });
  #answers = el("select", { "aria-label": "Exact answer" });
  #opener = el("button", { title: "More views of the model, and zoom" });

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    const zoom = (/** @type {number} */ by) => store.setView({ zoom: rezoom(store.view.zoom, by) });
    const fit = () => {
      store.setView({ zoom: WHOLE });
      store.edit({ kind: "fit" });
    };
    this.#answers.onchange = () => store.setView({ exact: this.#answers.value });
    const zooming = el(
      "div",
      { class: "bl-row" },
      iconButton("plus", "Zoom in", () => zoom(2 / 3), "Zoom in (Shift and arrows pan)"),
      iconButton("minus", "Zoom out", () => zoom(3 / 2)),
      el("button", { type: "button", click: fit }, "Fit to data"),
    );
    this.root = new Menu("", this.#opener, this.#layers, zooming).root;
  }

  /** @param {Scene} scene */
  update(scene) {
    const { view } = this.store;
    const hasChoice = scene.panels.length === 1 && !showsOneBoundary(scene);
    const classifiers = (hasChoice && scene.panels[0].model?.classifiers) || [];
    const offered = JSON.stringify([scene.layers, classifiers]);
    if (offered !== this.#offered) this.#buildMenu(scene, classifiers);
    this.#offered = offered;
    const on = layersOn(scene, view);
    setText(this.#opener, on.length ? `Show (${on.length})` : "Show");
    for (const box of this.#layers.querySelectorAll("input")) box.checked = on.includes(box.name);
    const select = [...this.#layers.querySelectorAll("select")].find((s) => s !== this.#answers);
    if (select) select.selectedIndex = chosenIndex(view.classifier, classifiers);
    this.#updateAnswers(scene);
  }

  /** @param {Scene} scene The choice of exact answer, which only Python can work out. */
  #updateAnswers(scene) {
    const { view, online } = this.store;
    const exact = scene.panels.map(({ model }) => exactOf({ scene, view }, model)).find(Boolean);
    this.#answers.hidden = !(exact && online);
    if (!exact) return;
    if (!this.#answers.length) {
      const answers = Object.entries(exact.answers);
      this.#answers.append(...answers.map(([value, label]) => el("option", { value }, label)));
    }
    this.#answers.value = view.exact;
  }

  /**
   * @param {Scene} scene
   * @param {string[]} classifiers
   */
  #buildMenu(scene, classifiers) {
    const { store } = this;
    const { layers } = scene;
    this.#layers.replaceChildren(
      ...Object.entries(layers).map(([name, label]) => {
        const box = el("input", { type: "checkbox", name });
        box.onchange = () => store.setView(switching(scene, store.view, name, box.checked));
        return el("label", {}, box, label);
      }),
    );
    this.#layers.querySelector("[name=exact]")?.parentElement?.after(this.#answers);
    if (!("boundaries" in layers && classifiers.length)) return;
    const select = classifierSelect(classifiers, (classifier) => {
      store.setView({ classifier, ...switching(scene, store.view, "boundaries", true) });
    });
    this.#layers.firstElementChild?.after(select);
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
