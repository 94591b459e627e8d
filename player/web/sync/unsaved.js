/**
 * The writes of datasets and records that are not yet safely stored.
 *
 * Each is on the list from when it is asked for until it has succeeded. One that has failed, or is
 * cut short by a reload, waits in the tab's session storage and is tried again.
 */

/** @import {Dataset} from "./datasets.js" */
/** @import {Failure} from "./storage.js" */

import { attempt, failureOf, putInSession, removeFromSession, sessionKeys } from "./storage.js";

/**
 * `what` is the kind of thing, for the warning. A dataset of null is a deletion, and `bases` are
 * the fingerprints of the versions that it may replace.
 * @typedef {{kind: "record", what: string, name: string, text: string}} RecordWrite
 * @typedef {{kind: "dataset", what: string, name: string, dataset: Dataset | null, bases: string[]}} DatasetWrite
 * @typedef {RecordWrite | DatasetWrite} Write
 * @typedef {{write: Write, failure: Failure | null, trying: boolean}} Entry
 */

const VERSION = 1;

/** @type {(write: {kind: string, name: string}) => string} */
const keyOf = ({ kind, name }) => `${kind}:${name}`;

export class Unsaved {
  /** @type {Set<string>} The kinds of thing that not even the tab had room for, before a reload. */
  lost = new Set();
  /** @type {Map<string, Entry>} A later write of one thing takes the place of an earlier one. */
  #entries = new Map();

  /**
   * @param {string} prefix Of their keys in session storage.
   * @param {(write: Write) => unknown} carryOut It throws, or its promise does, if that fails.
   * @param {() => void} changed
   */
  constructor(prefix, carryOut, changed) {
    this.prefix = prefix;
    this.carryOut = carryOut;
    this.changed = changed;
    for (const key of sessionKeys(prefix)) {
      const { version, write, lost } = attempt(() => JSON.parse(sessionStorage[key])) ?? {};
      if (version !== VERSION) continue;
      if (write) {
        this.#entries.set(keyOf(write), { write, failure: null, trying: false });
      } else {
        this.lost.add(lost);
        removeFromSession(key);
      }
    }
  }

  get writes() {
    return [...this.#entries.values()].map(({ write }) => write);
  }

  /** Why each kind of thing could not be stored. A write's first try counts only once it fails. */
  get failures() {
    /** @type {Map<string, Failure>} */
    const failures = new Map();
    for (const { write, failure } of this.#entries.values()) {
      if (failure) failures.set(write.what, failure);
    }
    return failures;
  }

  /** @param {Write} write */
  add(write) {
    const earlier = this.#entries.get(keyOf(write));
    if (write.kind === "dataset" && earlier?.write.kind === "dataset") {
      write = { ...write, bases: [...earlier.write.bases, ...write.bases] };
    }
    const entry = { write, failure: earlier?.failure ?? null, trying: false };
    this.#entries.set(keyOf(write), entry);
    return this.#try(entry);
  }

  retry() {
    const waiting = [...this.#entries.values()].filter(({ trying }) => !trying);
    return Promise.all(waiting.map((entry) => this.#try(entry)));
  }

  /** The page is going, perhaps before some writes have ended. */
  keepAll() {
    for (const entry of this.#entries.values()) this.#keep(entry);
  }

  /** @param {Entry} entry */
  async #try(entry) {
    const key = keyOf(entry.write);
    entry.trying = true;
    try {
      await this.carryOut(entry.write);
      entry.failure = null;
    } catch (error) {
      entry.failure = failureOf(error);
    }
    entry.trying = false;
    if (this.#entries.get(key) === entry) {
      if (entry.failure) {
        this.#keep(entry);
      } else {
        this.#entries.delete(key);
        removeFromSession(this.prefix + key);
      }
    }
    this.changed();
  }

  /** @param {Entry} entry */
  #keep({ write, failure }) {
    const key = this.prefix + keyOf(write);
    if (!putInSession(key, JSON.stringify({ version: VERSION, write }))) return;
    removeFromSession(key); // An earlier version must not pass for this one.
    if (failure) putInSession(key, JSON.stringify({ version: VERSION, lost: write.what }));
  }
}
