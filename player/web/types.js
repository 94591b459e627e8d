/** The shapes of what Python sends. player/scenes/scene.py builds them. */

/** @typedef {[number, number, number, number]} Box left, right, bottom, top */
/** @typedef {[number, number]} Place */
/** @typedef {{name: string, style: number, color: string, outline: Place[], count: number}} ClassStyle */
/** @typedef {{background: string, text: string, font: string, size: number, density: number}} Theme */

/**
 * A trained run. Arrays are flat, step by step.
 * @typedef {object} Model
 * @property {string} name For the title of a saved figure.
 * @property {number} steps
 * @property {Box} box The part of the plane that it was made for, and that explorations stand on.
 * @property {[ArrayLike<number>, ArrayLike<number>]} nodes The lattice's, left to right and top to bottom.
 * @property {boolean} smooth Whether its scores may be interpolated by curves.
 * @property {number} size Lattice nodes along a side; 2 means linear everywhere.
 * @property {[number, number]} [bands] If an axis has categories, each axis's number of bands, or 0.
 *   Such a side of the lattice has a node for each band.
 * @property {Curves} [curves] For data of one column.
 * @property {number} features
 * @property {Float32Array} lattice nodes x features
 * @property {Float32Array} weights steps x classifiers x features
 * @property {Float64Array} gain Restores each step's true scale.
 * @property {Float64Array} unit Scales each step's weights to length 1, for gliding.
 * @property {Int8Array} code classes x classifiers
 * @property {Uint8Array} contenders The classes that a place can be given to.
 * @property {Int8Array} deciding The code, with zeros for whatever has no part in the decision.
 * @property {[number, number][][]} within For each classifier, the earlier ones and their sides that
 *   lead to it in a hierarchy.
 * @property {boolean} votes
 * @property {boolean} binary
 * @property {string[]} classifiers
 * @property {Threshold | null} [threshold] For two classes.
 * @property {Uint8Array} predictions steps x points on show
 * @property {Float64Array} accuracy
 * @property {Float64Array | null} validationAccuracy
 * @property {Float64Array} [agreement] With many columns, the share of the drawn points that lie on the
 *   colour that the model gives them.
 * @property {Uint8Array} [faded] The steps at which that share is too small for the regions to count.
 * @property {Float32Array | null} lengths steps x classifiers, for arrows
 * @property {Record<string, any>} [layers] The numbers of the layers that are on: see
 *   player/scenes/layers.py. One is missing until Python has answered.
 * @property {{starts: Int32Array, points: Int32Array} | null} batches Null for the full batch.
 */

/**
 * @typedef {object} Threshold
 * @property {string} name Of what it is a threshold on.
 * @property {number} value The setting, which is on the second class.
 * @property {number} shown The same, on the class that is sought.
 * @property {number} sought That class.
 * @property {number} usual
 * @property {number} cut The value as a score. The usual one is 0.
 * @property {Float32Array} perCut steps x classifiers: how the first weight changes as the cut rises by 1.
 */

/**
 * core.analysis.strip.Curves
 * @typedef {object} Curves
 * @property {string} name
 * @property {Float64Array} along The places across the stage at which there are values.
 * @property {Float32Array} values steps x curves x places
 * @property {Float64Array} ranges For each step, the values at heights 0 and 1 of the stage.
 * @property {[number, number][]} sides Each curve's class above the middle and below, or -1.
 */

/**
 * core.analysis.pace.Pace
 * @typedef {object} Pace
 * @property {Float64Array} positions Steps and fractions of steps, rising.
 * @property {Float64Array} seconds When each is reached.
 */

/** @typedef {{title: string, subtitle: string, notice: string, model: Model | null}} Panel */
/** @typedef {{name: string, color: string | null, dash: string, values: Float64Array, gliding?: Gliding}} Series */
/** @typedef {{positions: Float64Array, values: Float64Array}} Gliding Each value holds from its position on. */
/** @typedef {{title: string, percent: boolean, series: Series[]}} Chart */

/**
 * @typedef {object} Probe
 * @property {Place} place
 * @property {string} where The place in words, or empty if its coordinates say it.
 * @property {Float64Array} scores steps x classifiers
 * @property {Uint8Array} winner
 * @property {{name: string, values: Float64Array}[]} columns Each steps x classes.
 * @property {{name: string, values: Float64Array, total: Float64Array} | null} shares Probabilities, or what
 *   passes for them, with their sum.
 * @property {number[]} listed The classes that have a line each.
 * @property {string} rule
 * @property {import("./insets/score-sum.js").ScoreSum} sum Compare's probes have none.
 * @property {ProbedRow} [row] With many columns, the point that was picked.
 */

/**
 * @typedef {object} ProbedRow
 * @property {string} name
 * @property {string[]} terms Each column with its value.
 * @property {Float32Array} pushes steps x terms, on the score of that step's winner
 * @property {Int8Array | null} picture
 */

/**
 * What stands under one of the tabs beside the stage. player/scenes/insets.py lists them.
 * @typedef {object} Inset
 * @property {string} label
 * @property {string} drawing "chart", or the name of a file in insets/drawings/.
 * @property {string} [under] If it has no button of its own, the tab in which a tick box opens it.
 * @property {"classifier" | "probe" | null} picks What a control above it chooses.
 * @property {any} [numbers] For the drawing. Absent if not yet sent, and null if there are none.
 */

/** @typedef {{points: Float64Array, predictions: Uint8Array, far: Uint8Array, lines: Int32Array, cells: string[], key: string}} NewRows */

/** @typedef {{kind: string, message: string, button: string, action: Edit, lasting: boolean, waits: boolean}} Advice If lasting, it holds at any threshold. If it waits, it is shown only at the last step. */

/**
 * @typedef {object} Scene
 * @property {"playground" | "step" | "start" | "compare" | "still"} kind
 * @property {string} fingerprint Of the data.
 * @property {ClassStyle[]} classes
 * @property {ClassStyle[]} spareClasses The next few that could be added.
 * @property {number} tint How far a region is from the background to its class's colour.
 * @property {string} contrast A colour that is no class's.
 * @property {[string, string]} axes
 * @property {[string[], string[]]} bands For an axis of categories, the labels at 0, 1, 2, ...
 * @property {boolean} strip Whether the data has one column, which runs across the stage.
 * @property {Box} extent
 * @property {[number, number] | null} shapes If both axes have one scale, the least and the greatest
 *   width over height of a stage that keeps it.
 * @property {Float64Array} points Where they are drawn: x, y, x, y, ...
 * @property {Float64Array} [places] Where they truly are, if some are spread for the eye.
 * @property {string[]} [cells] Each point's cells in words, unless the data is two full columns of
 *   numbers. A row is then more than its place, so it can be picked, and none can be drawn.
 * @property {Uint8Array} labels
 * @property {Uint8Array} heldOut
 * @property {Int32Array} rows Each point's row in the data, which may have more.
 * @property {number} total
 * @property {Int32Array} steps Those of the run that the scene has: see steps.js.
 * @property {number} first
 * @property {number} last
 * @property {Pace} pace
 * @property {Panel[]} panels
 * @property {Record<string, string>} layers The views on offer, with their labels.
 * @property {string[]} startingLayers Those that are on until they are switched off.
 * @property {string[]} zones What each kind of hatching means.
 * @property {{loss?: Chart, accuracy?: Chart}} charts The Playground's loss, or Compare's accuracy.
 * @property {boolean} [extendable]
 * @property {string[]} [locked] The settings that the open challenge locks.
 * @property {{starts: number[], sentences: string[]}} [commentary] Each holds from its start on.
 * @property {Advice | null} [advice]
 * @property {import("./views/types.js").Exploration} [exploration] The one that is open.
 * @property {[string, string, string][]} [explorations] Each one's name, label and help.
 * @property {Record<string, Inset | null>} [insets] By tab. Null where none applies to this run.
 * @property {Pick<Advice, "message" | "button" | "action"> | null} [unsettled] Above the weights in
 *   the data's own units, if they are not those of the minimum.
 * @property {({name: string, values: Float32Array} | null)[]} [aucs] For each of Compare's panels.
 * @property {(Probe | null)[]} [probes] For each of Compare's panels.
 * @property {{about: string, whyFaded: string}} [projection] If the data has more than two columns.
 * @property {NewRows} [newRows]
 * @property {{pair: [number, number], counts: Int32Array}} [disagreement]
 * @property {number | null} explained The row whose arithmetic, or whose columns, the page shows.
 */

/**
 * core.project.options.View
 * @typedef {StageChoices & import("./views/types.js").Choices} View
 */

/**
 * @typedef {object} StageChoices
 * @property {Box} zoom
 * @property {string[]} layers
 * @property {string[]} layers_off
 * @property {string} exact
 * @property {number | null} classifier
 * @property {string} tab
 * @property {boolean} log
 * @property {boolean} log_steps
 * @property {Place | null} probe
 * @property {number | null} point
 * @property {[number, number]} pair
 */

/** @typedef {import("./sync/actions.js").Action & {key?: string}} Edit What the player asks Python to do. */

/** @typedef {{x: number, y: number, label: number, index: number}} Dot index is -1 until Python has the point. */

export {};
