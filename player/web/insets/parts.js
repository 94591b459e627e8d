/** Small parts that the insets' drawings share. */

/** @import {ClassStyle} from "../types.js" */
/** @import {Subject} from "./registry.js" */

import { el, glyph, namedGlyph } from "../dom.js";
import { sideColor } from "../stage/overlays.js";

const MOST_CLASSIFIERS = 6;
const LONGEST_HEADING = 12;

/**
 * The chosen classifier, or else the first few. The one formula of two classes is always shown.
 * @param {string[]} classifiers
 * @param {number | null} only
 */
export function shownClassifiers(classifiers, only) {
  const chosen = only !== null && only < classifiers.length;
  return chosen ? [only] : [...classifiers.keys()].slice(0, MOST_CLASSIFIERS);
}

/**
 * The colour of the class that a formula speaks for. Of two classes, that is the second.
 * @param {Subject} subject
 * @param {number} formula
 */
export function formulaColor({ scene: { classes }, model }, formula) {
  return classes.length === 2 ? classes[1].color : sideColor(model, classes, formula, 1);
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
