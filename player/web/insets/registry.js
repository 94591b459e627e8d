/**
 * The drawings of the insets, by name. A drawing is ordinary HTML, which the screen shows and a
 * saved figure copies. player/scenes/insets.py lists the insets, and names each one's drawing.
 */

/** @import {Advice, Model, Scene} from "../types.js" */

/**
 * What a drawing is made from, apart from its own numbers.
 * @typedef {object} Subject
 * @property {Scene} scene
 * @property {Model} model
 * @property {number | null} only The classifier that is chosen in the menu, or null for all.
 * @property {boolean} saved Whether it is for a saved figure, which has room but cannot scroll.
 * @property {(advice: Pick<Advice, "action">) => void} [follow] Applies a remedy, if Python is there.
 */

/**
 * @typedef {object} Part
 * @property {(Node | string)[]} nodes
 * @property {(step: number, position?: number) => void} seek Shows the numbers of a step, or of the
 *   picture's position between two. Playing calls it very often.
 */

/**
 * @typedef {object} Placing
 * @property {string} title Of its saved figure.
 * @property {boolean} [shrinks] Whether to use smaller type, if that saves it from being cut.
 * @property {"tall" | "large"} [room] If it needs more room than usual, at the loss curve's cost.
 */

/** @typedef {Part & Placing} Drawn */
/** @typedef {(numbers: any, subject: Subject) => Drawn} Drawing */

/** @type {Map<string, Drawing>} */
const DRAWINGS = new Map();

/**
 * Each file in drawings/ calls this, with its own name.
 * @param {string} name
 * @param {Drawing} drawing
 */
export function register(name, drawing) {
  DRAWINGS.set(name, drawing);
}

/** @param {string} name */
export function drawingNamed(name) {
  const drawing = DRAWINGS.get(name);
  if (!drawing) throw new Error(`No file in insets/drawings/ registers “${name}”.`);
  return drawing;
}
