/** The list of classes. Where drawing is on, it also picks, adds, renames, merges and deletes them. */

/** @import {ClassStyle, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */
/** @import {Tools} from "./tools.js" */

import { el, glyph, icon, iconButton, setPressed, setText } from "../dom.js";
import { dropdown } from "./dropdown.js";
import { classesWithEdits, labelAfter } from "../stage/pending.js";

export class ClassList {
  #list = el("div", { class: "bl-classes", role: "group", "aria-label": "Classes" });
  #more = el("button", { type: "button", class: "bl-more", "aria-expanded": false });
  #actions = el("div", { class: "bl-class-actions" }, this.#more);
  root = el("div", { class: "bl-class-list" }, this.#list, this.#actions);
  /** @type {ClassStyle[]} */
  #classes = [];
  /**
   * Chips are kept from scene to scene, since replacing one would lose a click on it.
   * @type {{root: HTMLElement, name: HTMLElement, count: HTMLElement}[]}
   */
  #chips = [];
  /** Whether the next new class was asked for here, and should take the pen. */
  #adding = false;
  #expanded = false;

  /**
   * @param {Store} store
   * @param {Tools | null} tools Null where the data cannot be edited.
   */
  constructor(store, tools) {
    this.store = store;
    this.tools = tools;
    this.#more.onclick = () => {
      this.#expanded = !this.#expanded;
      store.emit("change");
    };
    this.editors = tools && this.#buildEditors(tools);
  }

  /** @param {Scene} scene */
  update(scene) {
    const { tools, editors } = this;
    const classes = (this.#classes = classesWithEdits(scene.classes, this.store.edits));
    const grown = classes.length > this.#chips.length;
    for (const { root } of this.#chips.splice(classes.length)) root.remove();
    if (tools && editors) {
      if (grown && this.#adding) this.#draw(classes.length - 1);
      this.#adding &&= !grown;
      tools.label = Math.min(tools.label, classes.length - 1);
      editors.add.disabled = classes.length >= scene.mostClasses;
      editors.merge.hidden = editors.remove.hidden = classes.length <= 2;
    }
    classes.forEach((style, k) => {
      const { root, name, count } = (this.#chips[k] ??= this.#addChip(style, k));
      setText(name, style.name);
      setText(count, `(${style.count.toLocaleString("en")})`);
      root.title = tools ? `Draw ${style.name}` : style.name;
      if (tools) setPressed(root, k === tools.label);
    });
    this.#offerTheRest();
  }

  /** The list shows three rows, and says so if there are more. */
  #offerTheRest() {
    const rows = [...new Set(this.#chips.map(({ root }) => root.offsetTop))];
    const beyond = this.#chips.filter(({ root }) => root.offsetTop > rows[2]).length;
    this.#more.hidden = !beyond;
    this.#more.setAttribute("aria-expanded", String(this.#expanded));
    this.#list.classList.toggle("bl-folded", beyond > 0 && !this.#expanded);
    setText(this.#more, this.#expanded ? "Show fewer" : `Show all ${this.#chips.length}`);
  }

  /**
   * @param {ClassStyle} style
   * @param {number} k
   */
  #addChip(style, k) {
    const [name, count] = [el("span"), el("small", { title: "Points" })];
    const root = this.tools
      ? el("button", { type: "button" }, el("i", { class: "bl-unseen" }, "Class "))
      : el("span");
    root.className = "bl-chip";
    root.append(glyph(style), name, count);
    root.onclick = () => this.#draw(k);
    // Pressing ends any renaming, and the new name can move this chip before the button is let go.
    root.onmousedown = ({ button }) => button === 0 && this.#draw(k);
    this.#list.append(root);
    return { root, name, count };
  }

  /** @param {number} label */
  #draw(label) {
    this.tools?.choose(this.tools.tool === "point" ? "point" : "spray", label);
  }

  /** @param {Tools} tools */
  #buildEditors(tools) {
    const add = iconButton("plus", "Add class", () => {
      this.#adding = true;
      this.store.edit({ kind: "add_class" });
    });
    const rename = iconButton(
      "rename",
      "Rename class",
      () => this.#rename(tools.label),
      "Rename the chosen class",
    );
    const remove = iconButton(
      "remove",
      "Delete class",
      () => {
        this.store.edit({ kind: "delete_class", label: tools.label });
      },
      "Delete the chosen class and its points",
    );
    const menu = el("div", { class: "bl-menu" });
    const help = { "aria-label": "Merge class", title: "Merge the chosen class into another" };
    const summary = el("summary", help, icon("merge"));
    const merge = dropdown("bl-merge", summary, menu);
    summary.onclick = () => {
      const { label } = tools;
      const targets = this.#classes.map((style, into) => {
        const click = () => {
          merge.open = false;
          tools.label = labelAfter(into, label);
          this.#chips[tools.label].root.focus();
          this.store.edit({ kind: "merge_class", label, into });
        };
        return el("button", { type: "button", click }, glyph(style), el("span", {}, style.name));
      });
      const heading = el("strong", {}, `Merge ${this.#classes[label].name} into`);
      menu.replaceChildren(heading, ...targets.filter((_, into) => into !== label));
    };
    this.#actions.append(el("div", { class: "bl-class-editors" }, add, rename, merge, remove));
    return { add, merge, remove };
  }

  /** @param {number} label */
  #rename(label) {
    const chip = this.#chips[label].root;
    const { name } = this.#classes[label];
    const input = el("input", { "aria-label": "Class name", value: name, maxlength: 100 });
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.value = name;
      if (key === "Escape" || key === "Enter") input.blur();
    };
    input.onblur = () => {
      input.onblur = null;
      input.remove();
      if (input.value !== name) this.store.edit({ kind: "rename", label, name: input.value });
    };
    // It lies over the list, so that nothing moves when it comes or goes.
    chip.scrollIntoView({ block: "nearest" });
    input.style.left = `min(${chip.offsetLeft}px, 100% - 11em)`;
    input.style.top = `${chip.offsetTop - this.#list.scrollTop - chip.offsetHeight - 3}px`;
    this.root.append(input);
    input.focus();
    input.select();
  }
}
