/** A widget for each kind of control in player/workspace/describe/fields.py, and the parts that they share. */

/** @import {Shell} from "./shell.js" */
/** @import {Field} from "./types.js" */
/** @import {Child} from "../vdom.js" */

import { h } from "../vdom.js";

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
