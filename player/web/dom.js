/** Small DOM helpers. Text always goes in as text nodes, so users' names are never markup. */

/** @import {ClassStyle} from "./types.js" */

import { onDark } from "./colors.js";
/** @typedef {Record<string, string | number | boolean | ((event: any) => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes Functions become listeners.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Writing the same text again would still cost a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} button
 * @param {boolean} pressed
 */
export function setPressed(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  rewind: "M6 5v14M19 6v12l-9-6z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  look: "M6 3v16l4.500-4 3 6 2.500-1.200-3-5.800h6z",
  point: "M12 9a3 3 0 1 0 .01 0z",
  spray: "M7 7h.01M13 5h.01M18 9h.01M11 11h.01M5 13h.01M16 15h.01M10 17h.01M19 19h.01",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M9 20l-5-5L14 5l6 6-9 9zM9 10l6 6M9 20h11",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  rename: "M4 20l1-5L16 4l4 4L9 19z",
  remove: "M6 6l12 12M18 6L6 18",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  present: "M3 4h18v12H3zM12 16v4M8 20h8",
};
/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = {
    viewBox: "0 0 24 24",
    class: `bl-icon bl-icon-${name}`,
    "aria-hidden": true,
  };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} click
 * @param {string} [help]
 */
export function iconButton(name, label, click, help = label) {
  return el("button", { type: "button", "aria-label": label, title: help, click }, icon(name));
}

/**
 * A class's marker, centred on the origin with a radius of about 1.
 * @param {Pick<ClassStyle, "color" | "outline">} style
 */
export function markerShape({ color, outline }) {
  const paint = { fill: color, style: `fill: light-dark(${color}, ${onDark(color)})` };
  return outline.length
    ? svg("polygon", { points: outline.join(" "), ...paint })
    : svg("circle", { r: 1.05, ...paint });
}

/** @param {Pick<ClassStyle, "color" | "outline">} style */
export function glyph(style) {
  const attributes = { viewBox: "-1.5 -1.5 3 3", class: "bl-glyph", "aria-hidden": true };
  return svg("svg", attributes, markerShape(style));
}

/**
 * For a narrow heading: the name is there for screen readers only.
 * @param {ClassStyle} style
 */
export function namedGlyph(style) {
  return el("span", {}, glyph(style), el("span", { class: "bl-unseen" }, style.name));
}

/**
 * @param {number} value
 * @param {number} [digits] significant
 */
export function number(value, digits = 4) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 10 ** Math.max(6, digits));
  const rounded = Number(value.toPrecision(digits));
  const [mantissa, power] = rounded.toExponential().replace("+", "").split("e");
  const raised = power.replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");
  const factor = mantissa.replace(/^(-?)1$|$/, (one, sign) => (one ? sign : "×"));
  return (plain ? String(rounded) : `${factor}10${raised}`).replace(/^-/, "−");
}

/**
 * One of several numbers. What is only rounding error beside the largest reads as 0.
 * @param {number} value
 * @param {ArrayLike<number>} among
 * @param {number} [digits]
 */
export function numberAmong(value, among, digits) {
  const largest = Array.from(among).reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  return number(Math.abs(value) < 1e-10 * largest ? 0 : value, digits);
}

/** @param {number} share */
export function percent(share) {
  return Number.isNaN(share) ? "–" : `${(100 * share).toFixed(1)}%`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * What `data_element` in player/embedding.py has put in the page.
 * @param {string} name
 */
export function pageData(name) {
  return JSON.parse(document.getElementById(name)?.textContent ?? "");
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i); // `from` is far slower.
  return bytes;
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function saveAs(name, file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  dispatchEvent(new CustomEvent("boundary-lab:download", { detail: { name, file } }));
}

/** @param {HTMLCanvasElement} canvas */
export function context(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * A cleared canvas to draw on in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {number} density
 */
export function freshPen(canvas, width, height, density) {
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = context(canvas);
  pen.restore(); // To the untouched state that the last call saved.
  pen.save();
  pen.clearRect(0, 0, across, down);
  pen.scale(density, density);
  return pen;
}

/** @type {WeakMap<Element, unknown[]>} */
const listeners = new WeakMap();

/**
 * Listens to the page without keeping `owner` in memory, for hosts that throw players away.
 * @template {keyof WindowEventMap} Type
 * @param {Element} owner
 * @param {Document | Window} page
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 * @param {EventListenerOptions} [options]
 */
export function listenWeakly(owner, page, type, listener, options) {
  listeners.set(owner, [...(listeners.get(owner) ?? []), listener]);
  const weak = new WeakRef(listener);
  const pass = (/** @type {any} */ event) => {
    const alive = weak.deref();
    if (alive) alive(event);
    else page.removeEventListener(type, pass, options);
  };
  page.addEventListener(type, pass, options);
}
