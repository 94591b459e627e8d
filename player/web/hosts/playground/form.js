/** The playground's controls. Each lasts from one message to the next, and so keeps the focus. */

/** @import {Field} from "./fields.js" */

import { el } from "../../dom.js";
import { control } from "./fields.js";

/** @typedef {{title: string, fields: Field[]}} Group */

/**
 * @param {string} title
 * @param {Node[]} contents
 */
export function fold(title, ...contents) {
  const body = el("div", { class: "bl-fields" }, ...contents);
  return { root: el("details", { class: "bl-fold" }, el("summary", {}, title), body), body };
}

export class Form {
  /** The first group, which is always in view. */
  atHand = el("div", { class: "bl-at-hand" });
  folded = el("div", { class: "bl-folds" });
  /** @type {Map<string, ReturnType<typeof control>>} */
  #controls = new Map();
  /** @type {Map<string, ReturnType<typeof fold>>} */
  #folds = new Map();

  /** @param {(name: string, value: unknown) => void} change */
  constructor(change) {
    this.change = change;
  }

  /**
   * @param {Group[]} groups
   * @param {string[]} waiting The fields whose latest value Python has yet to hear.
   */
  show([first, ...rest], waiting) {
    const drawn = (/** @type {Field} */ field) => {
      const { name, kind } = field;
      const old = this.#controls.get(name);
      const widget = old ?? control(kind, (value) => this.change(name, value));
      this.#controls.set(name, widget);
      if (!old || !waiting.includes(name)) widget.show(field);
      return widget.root;
    };
    arrange(this.atHand, first.fields.map(drawn));
    const folds = rest.map(({ title, fields }) => {
      const section = this.#folds.get(title) ?? fold(title);
      this.#folds.set(title, section);
      arrange(section.body, fields.map(drawn));
      return section.root;
    });
    arrange(this.folded, folds);
  }
}

/**
 * Like `replaceChildren`, but a child that stays is not moved, which would take the focus from it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(/** @type {HTMLElement} */ (child))) child.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}
