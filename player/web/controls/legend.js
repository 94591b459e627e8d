/** The classes and the key to the marks. Where drawing is on, it also picks and names classes. */

/** @import {Scene} from "../types.js" */
/** @import {Store} from "../store.js" */
/** @import {Tools} from "./tools.js" */

import { el, glyph, iconButton, setText } from "../dom.js";

export class Legend {
  #classes = el("div", { class: "bl-classes", role: "group", "aria-label": "Classes" });
  #key = el("div", { class: "bl-key" });
  #unpredicted = el("span", { class: "bl-unpredicted" });
  root = el("div", { class: "bl-legend" }, this.#classes, this.#key);
  /** @type {HTMLElement[]} */
  #chips = [];
  #names = "";

  /**
   * @param {Store} store
   * @param {Tools | null} tools Null where the data cannot be edited.
   */
  constructor(store, tools) {
    this.store = store;
    this.tools = tools;
  }

  /** @param {Scene} scene */
  update(scene) {
    const { tools } = this;
    const names = JSON.stringify(scene.classes.map(({ name }) => name));
    if (names !== this.#names) this.#build(scene);
    this.#names = names;
    if (tools) tools.label = Math.min(tools.label, scene.classes.length - 1);
    this.#chips.forEach((chip, k) => {
      setText(/** @type {Node} */ (chip.lastChild), String(scene.classes[k].count));
      if (tools) chip.ariaPressed = String(k === tools.label);
    });

    const on = this.store.view.layers.filter((layer) => layer in scene.layers);
    const trained = scene.panels.some(({ model }) => model);
    const zones = on.includes("ambiguity") ? scene.zones : [];
    const entries = [
      ["validation", scene.heldOut.includes(1) && "validation"],
      ["mistake", trained && "misclassified"],
      ["batch", on.includes("batch") && "in the batch"],
      ["before", scene.kind === "step" && "before"],
      ["after", scene.kind === "step" && "after"],
      ["stripes", zones[0]],
      ["dots", zones[1]],
    ];
    const shown = scene.labels.length;
    this.#key.replaceChildren(
      ...entries.flatMap(([mark, text]) =>
        text ? [el("span", {}, el("i", { class: `bl-mark bl-mark-${mark}` }), text)] : [],
      ),
      shown < scene.total ? `${shown.toLocaleString("en")} of the points are drawn` : "",
      this.#unpredicted,
    );
  }

  /**
   * Name the classes that have points but are given to none at this step.
   * @param {Scene} scene
   * @param {number} step
   */
  seek({ panels, classes, labels }, step) {
    const { model } = panels[0];
    const given = new Uint8Array(classes.length).fill(model && panels.length === 1 ? 0 : 1);
    const start = Math.min(step, model?.steps ?? 0) * labels.length;
    for (const k of model?.predictions.subarray(start, start + labels.length) ?? []) given[k] = 1;
    const names = classes.filter(({ count }, k) => count && !given[k]).map(({ name }) => name);
    const listed = names.length > 3 ? `${names.length} classes` : names.join(", ");
    const verb = names.length > 1 ? "are" : "is";
    setText(this.#unpredicted, names.length ? `${listed} ${verb} never predicted` : "");
  }

  /** @param {Scene} scene */
  #build(scene) {
    const { tools, store } = this;
    const draw = (/** @type {number} */ k) => {
      tools?.choose(tools.tool === "point" ? "point" : "spray", k);
    };
    this.#chips = scene.classes.map((style, k) => {
      const parts = [glyph(style), el("span", {}, style.name), el("small")];
      if (!tools) return el("span", { class: "bl-chip" }, ...parts);
      const prefix = el("i", { class: "bl-unseen" }, "Class ");
      const attributes = { type: "button", class: "bl-chip", title: `Draw ${style.name}` };
      return el("button", { ...attributes, click: () => draw(k) }, prefix, ...parts);
    });
    this.#classes.replaceChildren(...this.#chips);
    if (!tools) return;
    if (this.#adding) draw(scene.classes.length - 1);
    this.#adding = false;
    const add = iconButton("plus", "Add class", () => {
      this.#adding = true;
      store.edit({ kind: "add_class" });
    });
    add.disabled = scene.classes.length >= scene.mostClasses;
    const rename = () => this.#rename(tools.label, scene.classes[tools.label].name);
    this.#classes.append(
      add,
      iconButton("rename", "Rename class", rename, "Rename the chosen class"),
    );
  }

  /** Whether the next new class was asked for here, and should take the pen. */
  #adding = false;

  /**
   * @param {number} label
   * @param {string} name
   */
  #rename(label, name) {
    const chip = this.#chips[label];
    const input = el("input", {
      "aria-label": "Class name",
      value: name,
      maxlength: 100,
      size: 12,
    });
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.value = name;
      if (key === "Escape" || key === "Enter") input.blur();
    };
    input.onblur = () => {
      input.replaceWith(chip);
      if (input.value !== name) this.store.edit({ kind: "rename", label, name: input.value });
    };
    chip.replaceWith(input);
    input.focus();
    input.select();
  }
}
