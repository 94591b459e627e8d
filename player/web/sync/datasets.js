/** The user's own datasets, in IndexedDB. Where that is blocked, they last as long as the page. */

/**
 * @typedef {object} Dataset
 * @property {string} id
 * @property {string} name
 * @property {string} fingerprint
 * @property {string} [source] Where it can be had again, until it is edited or renamed.
 * @property {number} count
 * @property {import("../types.js").Box | null} frame
 * @property {string} points As in a link.
 * @property {string} [picture]
 * @property {number} [created]
 */
/** @typedef {Record<string, string[] | null>} Summary Each one's name, fingerprint and source. */

const VERSION = 1;
const [DATABASE, DATASETS] = ["boundary-lab", "datasets"];
const PATIENCE_MS = 10_000;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(DATASETS, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, PATIENCE_MS);
  });
}

/** @param {Dataset} dataset Any other is passed over, and so never written to. */
const isReadable = ({ id, name, fingerprint, points, count, source = "" }) =>
  [id, name, fingerprint, points, source].every((part) => typeof part === "string") && count >= 0;

export class Datasets {
  /** Reads and writes that have not ended. */
  busy = 0;
  /** @type {Map<string, Dataset>} */
  #byId = new Map();
  /** @type {Set<string>} Those that are only in memory, for now or for good. */
  #unstored = new Set();
  #writes = 0;
  #database = openDatabase();

  /**
   * @param {(what: string, error: unknown) => void} failed
   * @param {(changes?: Summary) => void} changed With the changes, if Python has yet to hear of them.
   */
  constructor(failed, changed) {
    this.failed = failed;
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
   * Store a new version from Python. One that another tab has stored meanwhile is kept beside it.
   * @param {string} id
   * @param {Dataset | null} version Null deletes it.
   * @param {string} base The fingerprint of the version that it replaces.
   */
  save(id, version, base) {
    const old = this.#byId.get(id);
    const dataset = version && { created: Date.now(), ...old, ...version };
    if (dataset && old) dataset.name = old.name;
    this.#write(id, dataset, (store) => {
      store.get(id).onsuccess = ({ target }) => {
        /** @type {Dataset | undefined} */
        const theirs = /** @type {IDBRequest} */ (target).result;
        if (theirs && ![base, version?.fingerprint].includes(theirs.fingerprint)) {
          const copy = `${id}-${theirs.fingerprint.slice(0, 8)}`;
          store.put({ ...theirs, id: copy, name: `${theirs.name} (other tab)` });
          setTimeout(() => this.load());
        }
        if (dataset) store.put(dataset);
        else store.delete(id);
      };
    });
    this.changed();
  }

  /**
   * The user has renamed it, deleted it or put it back.
   * @param {string} id
   * @param {Dataset | null} dataset
   */
  edit(id, dataset) {
    this.#write(id, dataset, (store) => (dataset ? store.put(dataset) : store.delete(id)));
    this.changed({ [id]: this.summary[id] ?? null });
  }

  /** Take in what other tabs have stored. */
  async load(tell = true) {
    const writes = this.#writes;
    /** @type {Dataset[] | undefined} */
    const stored = await this.#transact("readonly", (store) => store.getAll()).catch(() => {});
    if (stored && writes === this.#writes) {
      const before = this.summary;
      const kept = [
        ...stored.filter(isReadable),
        ...this.all.filter((d) => this.#unstored.has(d.id)),
      ];
      this.#byId = new Map(kept.map((dataset) => [dataset.id, dataset]));
      const now = this.summary;
      const ids = Object.keys({ ...before, ...now }).filter(
        (id) => `${before[id]}` !== `${now[id]}`,
      );
      const changes = Object.fromEntries(ids.map((id) => [id, now[id] ?? null]));
      if (tell && ids.length) return this.changed(changes);
    }
    return this.changed();
  }

  /**
   * @param {string} id
   * @param {Dataset | null} dataset
   * @param {(store: IDBObjectStore) => unknown} change
   */
  async #write(id, dataset, change) {
    this.#writes++;
    if (dataset) this.#byId.set(id, dataset);
    else this.#byId.delete(id);
    try {
      await this.#transact("readwrite", change);
      this.#unstored.delete(id);
    } catch (error) {
      this.#unstored.add(id);
      if (dataset) this.failed("dataset", error);
    }
    this.changed();
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => any} use
   * @returns {Promise<any>} The result of the request that `use` returns.
   */
  async #transact(mode, use) {
    this.busy++;
    try {
      const transaction = (await this.#database).transaction(DATASETS, mode);
      const request = use(transaction.objectStore(DATASETS));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return request?.result;
    } finally {
      this.busy--;
    }
  }
}
