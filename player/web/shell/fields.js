/** A widget for each kind of control in player/workspace/describe/fields.py, and the parts that they share. */

/** @import {Shell} from "./shell.js" */
/** @import {Field} from "./types.js" */
/** @import {Child} from "./vdom.js" */

import { h } from "./vdom.js";

/**
 * The second click of a double click does nothing: the button may stand for something else by then.
 * @param {Child} label
 * @param {() => unknown} click
 * @param {Record<string, unknown>} [props]
 */
export function button(label, click, props = {}, tag = "button") {
  return h(
    tag,
    { ...props, onclick: (/** @type {MouseEvent} */ e) => e.detail > 1 || click() },
    label,
  );
}

/** @param {string | undefined} svg */
export function picture(svg) {
  const src = `data:image/svg+xml,${encodeURIComponent(svg ?? "")}`;
  return svg ? h("img.bl-picture", { alt: "", src }) : h("span.bl-picture");
}

/**
 * A button and the panel that it opens. Escape, or leaving it, closes the panel.
 * @param {Shell} shell
 * @param {string} name
 * @param {() => Child} content
 * @param {(props: Record<string, unknown>) => Child} [opener]
 */
export function popover(shell, name, content, opener = (props) => h("button", props, name)) {
  const open = shell.open === name;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !open) return;
    event.stopPropagation();
    close(shell);
  };
  const onkeyup = (/** @type {any} */ { key }) =>
    key === "Tab" && !open && shell.open && shell.toggle("");
  return h(
    "div.bl-popover",
    { key: name, "data-name": name, "data-open": open && "true", onkeydown, onkeyup },
    opener({ "aria-expanded": open, onclick: () => shell.toggle(name) }),
    open && h("div.bl-panel", { role: "dialog", "aria-label": name }, content()),
  );
}

/** @param {Shell} shell Closes the open panel, and gives the focus back to what opened it. */
export function close(shell) {
  /** @type {HTMLElement | null} */ (
    shell.root.querySelector("[data-open] [aria-expanded]")
  )?.focus();
  shell.toggle("");
}

/**
 * One of the bar's menus, whose options have pictures.
 * @param {Shell} shell
 * @param {{label: string, text: string, help?: string, locked?: boolean, svg?: string}} shown
 * @param {() => Child} content It holds `options`.
 */
export function combobox(shell, { label, text, help, locked, svg }, content) {
  const open = () => {
    shell.toggle(label);
    const [chosen, first] = ["[aria-selected=true]", "[role=option]"].map((selector) =>
      shell.root.querySelector(`[data-open] ${selector}`),
    );
    /** @type {HTMLElement | null} */ (chosen ?? first)?.focus({ preventScroll: true });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!["Enter", " ", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    open();
  };
  return popover(shell, label, content, (props) =>
    h(
      "div.bl-box.bl-combobox",
      { title: help, onclick: () => locked || open() },
      svg !== undefined && picture(svg),
      h("small", {}, label),
      h("input", {
        role: "combobox",
        "aria-label": label,
        "aria-haspopup": "dialog",
        "aria-expanded": props["aria-expanded"],
        "aria-controls": props["aria-expanded"] ? `bl-options-${label}` : null,
        readonly: "",
        inputmode: "none",
        size: 1,
        disabled: Boolean(locked),
        value: text,
        onkeydown,
      }),
    ),
  );
}

/**
 * Arrow keys move among them, and Enter or Space chooses.
 * @param {Shell} shell
 * @param {string} label
 * @param {Field["options"]} all
 * @param {unknown} chosen
 * @param {(value: any) => void} choose
 */
export function options(shell, label, all, chosen, choose) {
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
    const onclick = () => (close(shell), choose(value));
    const words = [h("span", {}, name), h("small", { "data-help": help })];
    return h("button.bl-option", { key: value, ...named, ...state, onclick }, picture(svg), words);
  });
  return h(
    "div.bl-options",
    { role: "listbox", id: `bl-options-${label}`, "aria-label": label, onkeydown },
    each,
  );
}

/**
 * A field, with the user's latest value in place of Python's until Python has heard of it.
 * @param {Shell} shell
 * @param {Field} field
 * @returns {Field}
 */
export function latest(shell, field) {
  const action = shell.pending({ kind: "control", name: field.name });
  return action ? { ...field, value: action.value, placeholder: "" } : field;
}

/**
 * The bare widget.
 * @param {Shell} shell
 * @param {Field} field
 */
export function widget(shell, { name, kind, label, help, value, locked, placeholder, options }) {
  const common = { key: name, "aria-label": label, disabled: locked };
  const change = (/** @type {unknown} */ next) => shell.change(name, next);
  const on =
    (/** @type {(target: HTMLInputElement & HTMLSelectElement) => unknown} */ read) =>
    (/** @type {any} */ { target }) =>
      change(read(target));
  const at = options?.findIndex(([each]) => each === value);
  switch (kind) {
    case "menu":
      return h(
        "select",
        { ...common, value: at < 0 ? "" : value, onchange: on((select) => select.value) },
        at < 0 && h("option", { value: "", disabled: true }, placeholder),
        options.map(([each, words, title]) => h("option", { value: each, title }, words)),
      );
    case "number": {
      // A browser's own number field drops or misreads a comma without a word.
      const typed = { type: "text", autocomplete: "off", spellcheck: "false", placeholder };
      return h("input", { ...common, ...typed, value, onchange: on((input) => input.value) });
    }
    case "slider": {
      const range = { type: "range", max: options.length - 1, "aria-valuetext": options[at]?.[1] };
      const oninput = on((input) => options[input.valueAsNumber][0]);
      return h("input", { ...common, ...range, value: at, oninput });
    }
    case "switch":
      return h("input", {
        ...common,
        type: "checkbox",
        checked: value,
        onchange: on((box) => box.checked),
      });
    case "buttons":
    case "pills": {
      const chosen = [value].flat();
      const pills = options.map(([each, words]) => {
        const others = chosen.filter((other) => other !== each);
        const next = kind === "buttons" ? each : chosen.includes(each) ? others : [...others, each];
        const state = { "aria-pressed": chosen.includes(each), disabled: locked };
        return h("button", { ...state, onclick: () => change(next) }, words);
      });
      return h(`div.bl-${kind}`, { key: name, role: "group", "aria-label": label }, pills);
    }
    case "button":
      return button(label, () => shell.change(name, null, false), {
        key: name,
        title: help,
        disabled: locked,
      });
    default:
      return h("small", { key: name }, label);
  }
}

/** @param {Field} field What a slider's place means. */
export const reading = ({ placeholder, options, value }) =>
  placeholder || options.find(([each]) => each === value)?.[1];

/**
 * A widget with its label and its line of help.
 * @param {Shell} shell
 * @param {Field} given
 */
export function labelled(shell, given) {
  const field = latest(shell, given);
  const { name, kind, label, help, options, value } = field;
  const input = widget(shell, field);
  if (kind === "button" || kind === "caption") return input;
  const words = (kind === "menu" && options.find(([each]) => each === value)?.[2]) || help;
  return h(
    `${kind === "switch" ? "label" : "div"}.bl-field`,
    { key: name, "data-kind": kind, title: words },
    h("span", {}, label),
    kind === "slider" && h("b", { "aria-hidden": true }, reading(field)),
    input,
    words && h("small", {}, words),
  );
}
