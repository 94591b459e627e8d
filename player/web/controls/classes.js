/** The list of classes. Where drawing is on, it also picks, adds, renames, merges and deletes them. */

/** @import {ClassStyle, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */
/** @import {Tools} from "./tools.js" */

import { el, glyph, icon, iconButton, setPressed, setText } from "../dom.js";
import { lengthWarning } from "./length.js";
import { Menu } from "./menu.js";
import { classesWithEdits } from "../stage/pending.js";

const MAX_NAME = 100;
/** This many classes all stay in view, even if they take more than one row. */
const FEW = 4;

export class ClassList {
  #list = el("div", { class: "bl-classes", role: "group", "aria-label": "Classes" });
  #more = el("button", { type: "button", class: "bl-more", "aria-expanded": false });
  #actions = el("div", { class: "bl-class-actions" }, this.#more);
  root = el("div", { class: "bl-class-list" }, this.#list, this.#actions);
  /** @type {ClassStyle[]} */
  #classes = [];
  /**
   * Chips are kept from scene to scene, since replacing one would lose a click on it.
   * @type {{root: HTMLElement, marker: HTMLElement, name: HTMLElement, count: HTMLElement, style: number}[]}
   */
  #chips = [];
  /** @type {ClassStyle | undefined} */
  #spare;
  /** @type {Scene | undefined} */
  #scene;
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
    this.#scene = scene;
    const classes = (this.#classes = classesWithEdits(scene, tools ? this.store.edits : []));
    const taken = (/** @type {ClassStyle} */ { name, style }) =>
      classes.some((other) => other.name === name || other.style === style);
    this.#spare = scene.spareClasses.find((spare) => !taken(spare));
    for (const { root } of this.#chips.splice(classes.length)) root.remove();
    if (tools && editors) {
      if (!classes.some(({ style }) => style === tools.style)) tools.style = classes[0].style;
      editors.add.disabled = !this.#spare || Boolean(scene.cells);
    }
    classes.forEach((style, k) => {
      const chip = (this.#chips[k] ??= this.#addChip(k));
      const { root, name, count } = chip;
      if (chip.style !== (chip.style = style.style)) chip.marker.replaceChildren(glyph(style));
      setText(name, style.name);
      setText(count, `(${style.count.toLocaleString("en")})`);
      root.title = tools && !scene.cells ? `Draw ${style.name}` : style.name;
      if (tools) setPressed(root, style.style === tools.style);
    });
    this.#offerTheRest();
  }

  /** A long list shows one row, and says so if there are more. */
  #offerTheRest() {
    const top = this.#chips[0]?.root.offsetTop;
    const beyond = this.#chips.length > FEW && this.#chips.some(({ root }) => root.offsetTop > top);
    this.#more.hidden = !beyond;
    this.#more.setAttribute("aria-expanded", String(this.#expanded));
    this.#list.classList.toggle("bl-folded", beyond && !this.#expanded);
    setText(this.#more, this.#expanded ? "Show fewer" : `Show all ${this.#chips.length}`);
  }

  /** @param {number} k */
  #addChip(k) {
    const [marker, name, count] = [el("b"), el("span"), el("small", { title: "Points" })];
    const root = this.tools
      ? el("button", { type: "button" }, el("i", { class: "bl-unseen" }, "Class "))
      : el("span");
    root.className = "bl-chip";
    root.append(marker, name, count);
    const draw = () => this.#draw(this.#classes[k].style);
    root.onclick = draw;
    // Pressing ends any renaming, and the new name can move this chip before the button is let go.
    root.onmousedown = ({ button }) => button === 0 && draw();
    this.#list.append(root);
    return { root, marker, name, count, style: -1 };
  }

  /** @param {number} style */
  #draw(style) {
    this.tools?.choose(this.tools.tool === "point" ? "point" : "spray", style);
  }

  /** @param {Tools} tools */
  #buildEditors(tools) {
    const { store } = this;
    const add = iconButton("plus", "Add class", () => {
      if (!this.#spare) return;
      const { style, name } = this.#spare;
      store.edit({ kind: "add_class", style, name });
      this.#draw(style);
      if (this.#scene) this.update(this.#scene); // The next click may come before the next frame.
    });
    const help = {
      "aria-label": "Edit classes",
      title: "Rename, merge or delete the chosen class",
    };
    const edit = new Menu("bl-edit", el("button", help, icon("rename")));
    /** @type {(act: () => void, ...label: (Node | string)[]) => HTMLElement} */
    const item = (act, ...label) => {
      const click = () => {
        edit.close();
        act();
      };
      return el("button", { type: "button", click }, ...label);
    };
    edit.addEventListener("toggle", () => {
      if (!edit.isOpen) return;
      const { style } = tools;
      const label = this.#classes.findIndex((each) => each.style === style);
      const merges = this.#classes.map((other) => {
        const merge = () => {
          tools.style = other.style;
          store.edit({ kind: "merge_class", style, into: other.style });
        };
        return item(merge, el("span", {}, "Merge into ", glyph(other), ` ${other.name}`));
      });
      const remove = item(() => store.edit({ kind: "delete_class", style }), "Delete class");
      edit.panel.replaceChildren(
        el("strong", {}, this.#classes[label].name),
        item(() => this.#rename(label), "Rename class"),
        ...(merges.length > 2 ? [...merges.toSpliced(label, 1), remove] : []),
        el("hr"),
        item(() => store.edit({ kind: "clear" }), "Clear all points"),
      );
    });
    this.#actions.append(el("div", { class: "bl-class-editors" }, add, edit.root));
    return { add };
  }

  /** @param {number} label */
  #rename(label) {
    const chip = this.#chips[label].root;
    const { name, style } = this.#classes[label];
    const input = el("input", { "aria-label": "Class name", value: name });
    const warning = el("small", { class: "bl-too-long", role: "alert", hidden: true });
    const editor = el("div", { class: "bl-rename" }, input, warning);
    input.oninput = () => {
      warning.textContent = lengthWarning(input.value, MAX_NAME);
      warning.hidden = !warning.textContent;
      input.setAttribute("aria-invalid", String(!warning.hidden));
    };
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.value = name;
      const fits = !lengthWarning(input.value, MAX_NAME);
      if (fits && (key === "Escape" || key === "Enter")) input.blur();
    };
    input.onblur = () => {
      if (lengthWarning(input.value, MAX_NAME)) return; // It stays, to be shortened.
      input.onblur = null;
      editor.remove();
      if (input.value !== name) this.store.edit({ kind: "rename", style, name: input.value });
    };
    // It lies over the list, so that nothing moves when it comes or goes.
    chip.scrollIntoView({ block: "nearest" });
    editor.style.left = `min(${chip.offsetLeft}px, 100% - 11em)`;
    editor.style.top = `${chip.offsetTop}px`;
    this.root.append(editor);
    input.focus();
    input.select();
  }
}
