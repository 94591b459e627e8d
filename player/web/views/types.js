/** The shapes that the explorations share. player/scenes/explorations.py builds the numbers. */

/** @import {Pen} from "../stage/pen.js" */
/** @import {Entry} from "../figures/sheet.js" */
/** @import {Model, Place, Scene, Theme} from "../types.js" */
/** @import {Viewport} from "../stage/viewport.js" */

/**
 * core.project.exploration.Exploration
 * @typedef {object} Choices
 * @property {string} explore
 * @property {number} boundary
 * @property {number[][] | null} hand
 * @property {number} scale
 * @property {[number, number]} camera
 * @property {string[]} lift
 * @property {number} raised
 * @property {number[] | null} segment
 * @property {number | null} point The one that is picked.
 */

/**
 * What an exploration may ask of the player.
 * @typedef {object} RemoteControl
 * @property {boolean} online Whether there is anything to work out new numbers.
 * @property {() => Choices} choices
 * @property {(changes: Partial<Choices>) => void} choose
 * @property {(values: Record<string, unknown>) => void} changeSettings
 * @property {(edit: import("../types.js").Edit) => void} edit
 * @property {() => boolean} playing
 * @property {(pixel: Place) => number | undefined} paintedAt The class that the stage shows there.
 * @property {() => void} redraw
 * @property {() => void} replay Plays the run from its start.
 */

/** @typedef {{reason: string, button: string, action: import("../types.js").Edit}} Offer */
/** @typedef {{name: string, offer: Offer | null, numbers: any}} Exploration */

/**
 * Where `mix` times the scores is zero, and none of `rivals` (rows x classifiers) is negative.
 * @typedef {{name: string, mix: Float64Array, rivals: Float64Array}} Boundary
 */

/**
 * What an exploration draws from.
 * @template Numbers
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {Model} model
 * @property {Numbers} numbers
 * @property {Choices} choices
 * @property {number} step
 * @property {boolean} playing
 * @property {Theme} theme
 * @property {Viewport} viewport The stage's.
 * @property {boolean} [saved] Whether this is for a saved figure.
 */

/** @typedef {{width: number, height: number}} Size */

/**
 * What a saved figure says about an exploration.
 * @typedef {object} Caption
 * @property {Entry[]} marks The key to its marks on the stage.
 * @property {Entry[]} key The rest of the key to its own picture.
 * @property {string[]} notes
 * @property {boolean} [blank] Whether it has no picture of its own yet.
 */

/**
 * @template Numbers
 * @typedef {object} Exhibit
 * @property {HTMLElement} root Stands beside the stage.
 * @property {(moment: Moment<Numbers>) => void} draw
 * @property {(pen: Pen, size: Size, moment: Moment<Numbers>) => void} paint Its own picture.
 * @property {(moment: Moment<Numbers>) => Caption} caption
 * @property {() => void} [beforeOffer] The user is about to take the model that it offers.
 * @property {(moment: Moment<Numbers>) => Model} [model] What the stage shows in place of the run.
 * @property {(pen: Pen, moment: Moment<Numbers>) => void} [mark] On the stage.
 * @property {(pixel: Place, moment: Moment<Numbers>) => Drag | null} [grab] A press on the stage.
 */

/** @typedef {{title: string, exhibit: Exhibit<any>, moment: Moment<any>}} Open */
/** @typedef {(pixel: Place) => void} Drag */

export {};
