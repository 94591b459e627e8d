/** The shell's menus, whose contents are described afresh at each drawing, like the rest of it. */

/** @import {Shell} from "./shell.js" */
/** @import {Field} from "./types.js" */
/** @import {Child} from "../vdom.js" */

import { Menu, closeMenu } from "../controls/menu.js";
import { el } from "../dom.js";
import { picture } from "./fields.js";
import { h, patch } from "../vdom.js";

/**
 * The menu of that name. It is made once, and has contents only while it is open.
 * @param {Shell} shell
 * @param {string} name
 * @param {() => Child} content
 * @param {() => Menu} make
 */
function drawnMenu(shell, name, content, make) {
  let menu = shell.menus.get(name);
  if (!menu) {
    menu = make();
    menu.root.dataset.name = name;
    menu.panel.role = "dialog";
    menu.addEventListener("toggle", () => shell.render());
    shell.menus.set(name, menu);
  }
  // A closed panel has no name, so that only its button goes by it.
  menu.panel.ariaLabel = menu.isOpen ? name : null;
  patch(menu.panel, menu.isOpen && content());
  return menu;
}

/**
 * A button and the panel that it opens.
 * @param {Shell} shell
 * @param {string} name
 * @param {() => Child} content
 * @param {{label?: string, primary?: boolean}} [button]
 */
export function menuButton(shell, name, content, { label = name, primary = false } = {}) {
  const { root, opener } = drawnMenu(shell, name, content, () => new Menu("", el("button")));
  patch(opener, label);
  opener.classList.toggle("bl-primary", primary);
  return root;
}

/**
 * One of the bar's menus, whose options have pictures.
 * @param {Shell} shell
 * @param {{label: string, text: string, locked?: boolean, svg?: string, badge?: string}} shown
 * @param {() => Child} content It holds `options`.
 * @param {() => unknown} [opened] Called each time that it opens.
 */
export function combobox(shell, { label, text, locked, svg, badge }, content, opened) {
  const menu = drawnMenu(shell, label, content, () => comboboxMenu(opened));
  patch(
    menu.opener,
    svg !== undefined && picture(svg),
    h("small", {}, label, badge && h("mark.bl-badge", {}, badge)),
    h("input", {
      role: "combobox",
      "aria-label": label,
      "aria-haspopup": "dialog",
      "aria-expanded": menu.isOpen,
      "aria-controls": menu.isOpen ? `bl-options-${label}` : null,
      readonly: "",
      inputmode: "none",
      size: 1,
      disabled: Boolean(locked),
      value: text,
    }),
  );
  return menu.root;
}

/** @param {() => unknown} [opened] */
function comboboxMenu(opened) {
  const box = el("div", { class: "bl-box bl-combobox" });
  const menu = new Menu("", box);
  const open = () => {
    if (box.querySelector(":disabled")) return;
    // eslint-disable-next-line no-restricted-properties -- An exported player has no shell.
    if (!menu.isOpen) menu.panel.showPopover();
    opened?.();
    const option =
      menu.panel.querySelector("[aria-selected=true]") ?? menu.panel.querySelector("[role=option]");
    /** @type {HTMLElement | null} */ (option)?.focus({ preventScroll: true });
  };
  // The browser closes the panel before the click arrives, which must not then open it again.
  let wasOpen = false;
  box.onpointerdown = () => (wasOpen = menu.isOpen);
  box.onclick = () => {
    if (!wasOpen) open();
    wasOpen = false;
  };
  box.onkeydown = (event) => {
    if (!["Enter", " ", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    open();
  };
  return menu;
}

/**
 * Arrow keys move among them, and Enter or Space chooses.
 * @param {string} label
 * @param {Field["options"]} all
 * @param {unknown} chosen
 * @param {(value: any) => void} choose
 */
export function options(label, all, chosen, choose) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const option = /** @type {any} */ (event.target);
    const { previousElementSibling: before, nextElementSibling: after } = option;
    const next = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after };
    if (event.key in next) event.preventDefault();
    next[/** @type {"ArrowUp"} */ (event.key)]?.focus();
  };
  const stop = all.some(([value]) => value === chosen) ? chosen : all[0][0];
  const each = all.map(([value, name, help, svg]) => {
    const named = { role: "option", "aria-label": name, "aria-description": help, title: help };
    const state = { "aria-selected": value === chosen, tabindex: value === stop ? 0 : -1 };
    const onclick = () => {
      closeMenu();
      choose(value);
    };
    const words = [h("span", {}, name), h("small", { "data-help": help })];
    return h("button.bl-option", { key: value, ...named, ...state, onclick }, picture(svg), words);
  });
  return h(
    "div.bl-options",
    { role: "listbox", id: `bl-options-${label}`, "aria-label": label, onkeydown },
    each,
  );
}
