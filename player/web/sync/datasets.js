/** The user's own datasets: those in IndexedDB, with the writes that it lacks laid over them. */

/** @import {DatasetWrite, Unsaved} from "./unsaved.js" */

import { Database } from "./storage.js";

/**
 * @typedef {object} Dataset
 * @property {string} id
 * @property {string} name
 * @property {string} fingerprint
 * @property {string} [source] Where it can be had again, until it is edited or renamed.
 * @property {number} count
 * @property {import("../types.js").Box | null} frame Its extent, if that is fixed.
 * @property {string} points As in a link.
 * @property {string} [picture]
 * @property {number} [created]
 */
/** @typedef {Record<string, [string, string, string] | null>} Summary Each one's name, fingerprint and source. */

/** @param {Dataset} dataset Any other is passed over, and so never written to. */
const isReadable = ({ id, name, fingerprint, points, count, source = "" }) =>
  [id, name, fingerprint, points, source].every((part) => typeof part === "string") && count >= 0;

export class Datasets {
  database = new Database("boundary-lab", { datasets: { keyPath: "id" } });
  /** @type {Map<string, Dataset>} As they were last read or written. */
  #stored = new Map();

  /**
   * @param {Unsaved} unsaved
   * @param {(changes?: Summary) => void} changed With the changes, if Python has yet to hear of them.
   */
  constructor(unsaved, changed) {
    this.unsaved = unsaved;
    this.changed = changed;
  }

  /** The latest first. */
  get all() {
    return [...this.#byId.values()].sort((a, b) => (b.created ?? 0) - (a.created ?? 0));
  }

  /** @returns {Summary} */
  get summary() {
    const each = this.all.map((one) => [one.id, [one.name, one.fingerprint, one.source ?? ""]]);
    return Object.fromEntries(each);
  }

  /**
   * Store a new version from Python.
   * @param {Extract<import("./types.js").Effect, {kind: "dataset"}>} effect
   */
  save({ id, dataset: version, base, isCopy }) {
    const old = this.#byId.get(id);
    const dataset = version && { created: Date.now(), ...old, ...version };
    if (dataset && old) dataset.name = old.name;
    this.#add(id, dataset, [base], isCopy ? "copy" : "dataset");
    this.changed();
  }

  /**
   * A dataset that the user has named is no longer replaced by other columns of its file.
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    const old = this.#byId.get(id);
    if (old) this.#add(id, { ...old, name, source: "" }, [old.fingerprint]);
    this.changed();
  }

  /**
   * The user has deleted it or put it back.
   * @param {string} id
   * @param {Dataset | null} dataset
   */
  edit(id, dataset) {
    const old = this.#byId.get(id);
    this.#add(id, dataset, old ? [old.fingerprint] : []);
    this.changed({ [id]: this.summary[id] ?? null });
  }

  /** Take in what other tabs have stored. */
  async load(tell = true) {
    const read = await this.database
      .transact("readonly", (store) => store.getAll())
      .catch(() => null);
    const before = this.summary;
    if (read) this.#stored = new Map(read.result.filter(isReadable).map((one) => [one.id, one]));
    const now = this.summary;
    const ids = Object.keys({ ...before, ...now }).filter((id) => `${before[id]}` !== `${now[id]}`);
    const changes = Object.fromEntries(ids.map((id) => [id, now[id] ?? null]));
    this.changed(tell && ids.length ? changes : undefined);
  }

  /** @param {DatasetWrite} write A version that another tab has stored meanwhile is kept beside it. */
  async carryOut({ name: id, dataset, bases }) {
    let copied = false;
    await this.database.transact("readwrite", (store) => {
      const request = store.get(id);
      request.onsuccess = () => {
        /** @type {Dataset | undefined} */
        const theirs = request.result;
        if (theirs && ![...bases, dataset?.fingerprint].includes(theirs.fingerprint)) {
          const copy = `${id}-${theirs.fingerprint.slice(0, 8)}`;
          store.put({ ...theirs, id: copy, name: `${theirs.name} (other tab)` });
          copied = true;
        }
        if (dataset) store.put(dataset);
        else store.delete(id);
      };
    });
    if (dataset) this.#stored.set(id, dataset);
    else this.#stored.delete(id);
    if (copied) this.load();
  }

  get #byId() {
    const byId = new Map(this.#stored);
    for (const write of this.unsaved.writes) {
      if (write.kind !== "dataset") continue;
      if (write.dataset) byId.set(write.name, write.dataset);
      else byId.delete(write.name);
    }
    return byId;
  }

  /**
   * @param {string} id
   * @param {Dataset | null} dataset
   * @param {string[]} bases
   * @param {string} [kind] Notices warns only of a "dataset" that is not stored.
   */
  async #add(id, dataset, bases, kind = "dataset") {
    const what = dataset ? kind : "deletion";
    await this.unsaved.add({ kind: "dataset", what, name: id, dataset, bases });
    if (!dataset) this.unsaved.retry(); // That may have made room.
  }
}
