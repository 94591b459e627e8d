/** The classes and the key to the marks. */

/** @import {Scene} from "../types.js" */
/** @import {Store} from "../store.js" */
/** @import {Tools} from "./tools.js" */

import { ClassList } from "./classes.js";
import { el, setText } from "../dom.js";
import { layersOn } from "../stage/layers/chosen.js";
import { ELLIPSE_KEY, exactOf } from "../stage/layers/exact.js";
import { pullKey } from "../stage/layers/halos.js";
import { marginKeys } from "../stage/layers/margins.js";

/** @type {Record<string, string>} The marks that need a layer's numbers, and that layer. */
const LAYER_OF = { halo: "pull", margin: "margins", support: "margins", ellipse: "exact" };

export class Legend {
  key = el("div", { class: "bl-key" });
  #unpredicted = el("span", { class: "bl-unpredicted" });
  /** @type {{layer: string | undefined, entry: HTMLElement}[]} */
  #entries = [];

  /**
   * @param {Store} store
   * @param {Tools | null} tools Null where the data cannot be edited.
   */
  constructor(store, tools) {
    this.store = store;
    this.classes = new ClassList(store, tools);
  }

  /** @param {Scene} scene */
  update(scene) {
    this.classes.update(scene);
    const on = layersOn(scene, this.store.view);
    const trained = scene.panels.some(({ model }) => model);
    const zones = on.includes("ambiguity") ? scene.zones : [];
    const exact = exactOf({ scene, view: this.store.view }, scene.panels[0].model);
    const margins = marginKeys({ scene, view: this.store.view });
    const entries = [
      ["validation", scene.heldOut.includes(1) && "validation"],
      ["mistake", trained && "misclassified"],
      ["new", scene.newRows?.key],
      ["far", scene.newRows?.far.includes(1) && "far from the data"],
      ["halo", on.includes("pull") && pullKey(scene)],
      ["margin", margins.own && margins.line],
      ["support", on.includes("margins") && margins.ring],
      ["ellipse", exact?.ellipses.length && ELLIPSE_KEY],
      ["batch", on.includes("batch") && "in the batch"],
      ["trail", on.includes("trails") && "steps 0, 1, 2, 4, …"],
      ["before", scene.kind === "step" && "before"],
      ["after", scene.kind === "step" && "after"],
      ["stripes", zones[0]],
      ["dots", zones[1]],
    ];
    const shown = scene.labels.length;
    this.#entries = entries.flatMap(([mark, text]) => {
      if (!text) return [];
      const entry = el("span", {}, el("i", { class: `bl-mark bl-mark-${mark}` }), text);
      return [{ layer: LAYER_OF[String(mark)], entry }];
    });
    this.key.replaceChildren(
      ...this.#entries.map(({ entry }) => entry),
      scene.places ? el("span", {}, "repeated values are spread out") : "",
      shown < scene.total ? `${shown.toLocaleString("en")} of the points are drawn` : "",
      this.#unpredicted,
    );
  }

  /**
   * Name the classes that have points but are given to none at this step, or at either end of a glide.
   * Weights set by hand have no layers, so the key then leaves out their marks.
   * @param {Scene} scene
   * @param {import("../types.js").Model | null} model The one on the stage, if there is just one.
   * @param {number} position
   */
  seek({ classes, labels }, model, position) {
    for (const { layer, entry } of this.#entries) {
      if (layer) entry.toggleAttribute("hidden", Boolean(model && !model.layers?.[layer]));
    }
    const given = new Uint8Array(classes.length).fill(model ? 0 : 1);
    const at = Math.min(position, model?.steps ?? 0);
    const [before, after] = [Math.floor(at), Math.ceil(at)];
    const predictions = model?.predictions.subarray(
      before * labels.length,
      (after + 1) * labels.length,
    );
    for (const k of predictions ?? []) given[k] = 1;
    const names = classes.filter(({ count }, k) => count && !given[k]).map(({ name }) => name);
    const listed = names.length > 3 ? `${names.length} classes` : names.join(", ");
    const verb = names.length > 1 ? "are" : "is";
    setText(this.#unpredicted, names.length ? `${listed} ${verb} never predicted` : "");
  }
}
