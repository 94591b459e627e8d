/** A widget for each kind of control in core/controls.py and player/hosts/fields.py. */

import { el, setPressed, setText } from "../../dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {keyof typeof WIDGETS} kind
 * @property {string} label
 * @property {string} help
 * @property {any} value
 * @property {boolean} locked
 * @property {Record<string, {label: string, help: string}>} entries Of a menu.
 * @property {Record<string, string>} choices Of buttons or pills.
 * @property {number} low
 * @property {number} high
 * @property {number | null} step
 * @property {boolean} percent
 * @property {number[]} stops
 * @property {string} blank What null means, if the value may be null.
 */

/** @typedef {(value: unknown) => void} Change */
/** @typedef {{input: HTMLElement, readout?: HTMLElement, show: (field: Field) => void}} Widget */

/** @type {(change: Change) => Widget} */
function menu(change) {
  const input = el("select", { change: () => change(input.value) });
  let offered = "";
  const show = (/** @type {Field} */ { entries, value }) => {
    // A list that is open would close if it were built again.
    if (offered !== (offered = JSON.stringify(entries))) {
      const options = Object.entries(entries).map(([name, { label, help }]) => {
        return el("option", { value: name, title: help }, label);
      });
      input.replaceChildren(...options);
    }
    if (input.value !== value) input.value = value;
  };
  return { input, show };
}

/** @type {(change: Change) => Widget} */
function typed(change) {
  let typing = false;
  // A browser's own number field drops or misreads a comma without a word.
  const input = el("input", { type: "text", autocomplete: "off", spellcheck: false });
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  input.onchange = () => {
    typing = false;
    change(input.value);
  };
  const show = (/** @type {Field} */ { value, blank }) => {
    input.placeholder = blank;
    if (!typing && input.value !== value) input.value = value;
  };
  return { input, show };
}

/** @type {(change: Change) => Widget} */
function slider(change) {
  const input = el("input", { type: "range" });
  const readout = el("span", { class: "bl-reading", "aria-hidden": true });
  /** @type {(number | null)[]} */
  let stops = [];
  /** @type {(value: number | null) => string} */
  let words = String;
  let dragging = false;
  const read = () => {
    setText(readout, words(stops[input.valueAsNumber]));
    input.setAttribute("aria-valuetext", readout.textContent ?? "");
  };
  input.oninput = () => {
    dragging = true;
    read();
  };
  input.onpointerup = input.onblur = () => (dragging = false);
  input.onchange = () => {
    dragging = false;
    change(stops[input.valueAsNumber]);
  };
  const show = (/** @type {Field} */ field) => {
    if (dragging) return;
    stops = stopsOf(field);
    words = (value) => {
      if (value === null) return field.blank;
      return field.percent ? `${Math.round(100 * value)}%` : String(value);
    };
    Object.assign(input, { max: stops.length - 1, value: stops.indexOf(field.value) });
    read();
  };
  return { input, readout, show };
}

/**
 * The usual values, and the present one, which a link may have put between them.
 * @param {Field} field
 */
export function stopsOf({ stops, low, high, step, value, blank }) {
  const gap = step ?? 1;
  const even = (/** @type {unknown} */ _, /** @type {number} */ i) => +(low + i * gap).toFixed(9);
  const usual = stops ?? Array.from({ length: Math.round((high - low) / gap) + 1 }, even);
  const numbers = [...new Set([...usual, value ?? usual[0]])].sort((a, b) => a - b);
  return blank ? [...numbers, null] : numbers;
}

/**
 * @param {Change} change
 * @param {boolean} several
 * @returns {Widget}
 */
function choices(change, several) {
  const input = el("div", { class: several ? "bl-pills" : "bl-pills bl-joined", role: "group" });
  let offered = "";
  /** @type {string[]} */
  let chosen = [];
  const press = () => {
    for (const button of input.querySelectorAll("button"))
      setPressed(button, chosen.includes(button.value));
  };
  const choose = (/** @type {string} */ name) => {
    const others = several ? chosen.filter((other) => other !== name) : [];
    chosen = several && chosen.includes(name) ? others : [...others, name];
    press();
    change(several ? chosen : name);
  };
  const show = (/** @type {Field} */ field) => {
    if (offered !== (offered = JSON.stringify(field.choices))) {
      const buttons = Object.entries(field.choices).map(([value, label]) => {
        return el("button", { type: "button", value, click: () => choose(value) }, label);
      });
      input.replaceChildren(...buttons);
    }
    chosen = [field.value].flat();
    press();
  };
  return { input, show };
}

/** @type {(change: Change) => Widget} */
function toggle(change) {
  const input = el("input", { type: "checkbox", change: () => change(input.checked) });
  return { input, show: ({ value }) => (input.checked = value) };
}

/** @type {(input: HTMLElement) => Widget} */
const worded = (input) => ({ input, show: ({ label }) => setText(input, label) });

const WIDGETS = {
  menu,
  number: typed,
  slider,
  stops: slider,
  switch: toggle,
  buttons: (/** @type {Change} */ change) => choices(change, false),
  pills: (/** @type {Change} */ change) => choices(change, true),
  button: (/** @type {Change} */ change) =>
    worded(el("button", { type: "button", click: () => change(null) })),
  caption: () => worded(el("small")),
};

/**
 * A widget with its label and its help.
 * @param {Field["kind"]} kind
 * @param {Change} change
 */
export function control(kind, change) {
  const { input, readout, show } = WIDGETS[kind](change);
  const draw = (/** @type {Field} */ field) => {
    show(field);
    const parts = input.matches("div") ? [...input.children] : [input];
    for (const part of parts) part.toggleAttribute("disabled", field.locked);
  };
  if (kind === "button" || kind === "caption") return { root: input, show: draw };
  const name = el("span", { class: "bl-name" });
  const help = el("div", { class: "bl-help", role: "tooltip" });
  // Safari gives a tapped button the focus only if it has a tabindex.
  const ask = el("button", { type: "button", class: "bl-ask", tabindex: 0 }, "?");
  ask.onkeydown = ({ key }) => key === "Escape" && ask.blur();
  const isSwitch = kind === "switch";
  const label = isSwitch ? el("label", {}, input, name) : name;
  const head = el("div", { class: "bl-field-head" }, label, readout ?? "", ask, help);
  return {
    root: el("div", { class: "bl-field" }, head, isSwitch ? "" : input),
    show: (/** @type {Field} */ field) => {
      draw(field);
      const entry = field.entries?.[field.value];
      const words = [entry?.help && `${entry.label}: ${entry.help}`, field.help].filter(Boolean);
      setText(name, field.label);
      setText(help, words.join("\n\n"));
      input.setAttribute("aria-label", field.label);
      ask.setAttribute("aria-label", `Help: ${words.join(" ")}`);
      ask.hidden = !words.length;
    },
  };
}
