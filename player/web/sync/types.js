/** The protocol's shapes. player/workspace/session.py is its other end. */

/**
 * One of Python's actions. One with a `key` replaces an unsent one just before it with the same key.
 * @typedef {import("./actions.js").Action & {key?: string}} Action
 */
/** @typedef {Action & {seq: number}} Numbered */

/**
 * @typedef {object} Request
 * @property {string} tab Names this load of the page.
 * @property {number} number Rises with each request.
 * @property {string} session The one that the shell last heard from.
 * @property {number} seen The last revision that the shell has, or 0.
 * @property {string} [page] That revision's.
 * @property {Numbered[]} actions Those not yet confirmed.
 * @property {object} [hello] All that the browser keeps, for a session that does not know the tab.
 * @property {{index: number, count: number, text: string}} [piece] Part of the JSON of `actions` and
 *   `hello`, when they are too long for one message.
 */

/**
 * @typedef {object} Answer
 * @property {string} session Differs whenever Python has started afresh.
 * @property {number} revision
 * @property {number} base The revision that `changed` and `removed` apply to, or 0.
 * @property {[string, number] | null} heard The tab and the number of the last request.
 * @property {Record<string, number>} confirmed For each tab that it knows, the last action applied.
 * @property {Record<string, any>} changed Parts of the state.
 * @property {string[]} removed
 * @property {[number, Effect][]} effects Each with the revision that first had it.
 */

/**
 * Something for the browser to do once. `refused` is the number of the action that a notice refuses.
 * @typedef {{kind: "store", name: string, text: string, what: string}
 *   | {kind: "dataset", id: string, base: string, isCopy: boolean, dataset: import("./datasets.js").Dataset | null}
 *   | {kind: "notice", words: string, offer: [string, Action] | null, refused?: number}
 *   | {kind: "download", name: string, bytes: string, scene?: string}
 *   | {kind: "seek", step: number | null}
 *   | {kind: "play" | "look" | "dismiss" | "set_aside"}} Effect
 */

/** @typedef {{data: string, cell: string}} LabName The data that it began with, and what made it. */

/**
 * A host's JavaScript half. It gives each answer to `Connection.receive`.
 * @typedef {object} Adapter
 * @property {(request: Request, again: boolean) => void} send
 * @property {string} [silence] What to say if no answer comes. A host that loses nothing has none.
 * @property {"path" | "query"} [pagesIn] Where the address names the page, if it holds the work.
 * @property {LabName} [lab] For a notebook, which keeps the work itself: which of its Labs this is.
 * @property {string} [app] The address of a full app, for what this host cannot do.
 */

export {};
