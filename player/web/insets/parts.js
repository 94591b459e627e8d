/** Small parts that the insets' drawings share. */

/** @import {ClassStyle} from "../types.js" */

import { el, glyph, namedGlyph } from "../dom.js";

const MOST_CLASSIFIERS = 6;
const LONGEST_HEADING = 12;

/**
 * The chosen classifier, or else the first few.
 * @param {string[]} classifiers
 * @param {number | null} only
 */
export function shownClassifiers(classifiers, only) {
  return only === null ? [...classifiers.keys()].slice(0, MOST_CLASSIFIERS) : [only];
}

/**
 * For a saved figure that leaves some classifiers out.
 * @param {number[]} shown
 * @param {string[]} classifiers
 */
export function someOf(shown, classifiers) {
  const some = shown.length < classifiers.length;
  return some ? `${shown.length} of the ${classifiers.length} classifiers. ` : "";
}

/**
 * The headings of a column for each class: its marker, and on paper its name too if all are short.
 * @param {ClassStyle[]} classes
 * @param {boolean} saved
 */
export function classHeadings(classes, saved) {
  const named = saved && classes.every(({ name }) => name.length <= LONGEST_HEADING);
  return classes.map((style) =>
    named ? el("span", {}, glyph(style), style.name) : namedGlyph(style),
  );
}

/**
 * A saved figure's key. Each class of the style sheet paints one sample.
 * @param {Record<string, string>} meanings By class.
 */
export function key(meanings) {
  const entries = Object.entries(meanings).map(([name, meaning]) =>
    el("span", {}, el("i", { class: name }), meaning),
  );
  return el("p", { class: "bl-inset-key" }, ...entries);
}
