/**
 * The user's own datasets, in IndexedDB, where they outlast the tab. Where that is blocked, they
 * last as long as the page. docs/formats.md describes an entry.
 */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {string} fingerprint
 * @property {number} count
 * @property {import("../types.js").Box | null} frame
 * @property {string} points As in a link.
 * @property {number} created
 */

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

/** Fires "change" when its list changes, "news" when Python cannot know of that, and "idle". */
export class Shelf extends EventTarget {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** @type {"" | "blocked" | "full"} */
  fault = "";
  /** Reads and writes that have not ended. */
  busy = 0;
  #database = openDatabase();

  /** @param {Record<string, string>} stored The fingerprint that this tab last saw, by id. */
  constructor(stored) {
    super();
    this.stored = stored;
    this.loaded = this.#load();
    addEventListener("focus", () => this.#load());
  }

  /** Python's summary of the list. */
  get summary() {
    const oldestFirst = [...this.entries.values()].sort((a, b) => a.created - b.created);
    const entries = oldestFirst.map(({ id, name, fingerprint }) => [id, [name, fingerprint]]);
    return { entries: Object.fromEntries(entries), stored: this.stored, fault: this.fault };
  }

  /** @param {string | undefined} fingerprint */
  pointsOf(fingerprint) {
    return [...this.entries.values()].find((entry) => entry.fingerprint === fingerprint)?.points;
  }

  /**
   * Store a new version. One that another tab has stored meanwhile is kept beside it.
   * @param {Omit<Entry, "created">} version
   */
  save(version) {
    const { id, fingerprint } = version;
    const base = this.stored[id];
    if (base === fingerprint) return;
    this.stored[id] = fingerprint;
    const { name, created } = this.entries.get(id) ?? { ...version, created: Date.now() };
    const entry = { ...version, name, created };
    this.entries.set(id, entry);
    this.#write((datasets) => {
      datasets.get(id).onsuccess = function () {
        /** @type {Entry | undefined} */
        const theirs = this.result;
        if (theirs && ![base, fingerprint].includes(theirs.fingerprint)) {
          const copy = `${id}-${theirs.fingerprint.slice(0, 8)}`;
          datasets.put({ ...theirs, id: copy, name: `${theirs.name} (other tab)` });
        }
        datasets.put(entry);
      };
    });
  }

  /** @param {string} id */
  async take(id) {
    await this.#load();
    const entry = this.entries.get(id);
    if (entry) this.stored[id] = entry.fingerprint;
    return entry;
  }

  /** @param {Entry} entry Renamed, or back after it was deleted. */
  put(entry) {
    this.entries.set(entry.id, entry);
    this.#write((datasets) => datasets.put(entry));
    this.dispatchEvent(new Event("news"));
  }

  /** @param {string} id */
  delete(id) {
    this.entries.delete(id);
    this.#write((datasets) => datasets.delete(id));
    this.dispatchEvent(new Event("news"));
  }

  /** @param {"blocked" | "full"} fault */
  fail(fault) {
    if (this.fault) return;
    this.fault = fault;
    this.dispatchEvent(new Event("news"));
  }

  #writes = 0;

  /** @param {(datasets: IDBObjectStore) => unknown} change */
  #write(change) {
    this.#writes++;
    this.dispatchEvent(new Event("change"));
    this.#transact("readwrite", change);
  }

  async #load() {
    const [before, writes] = [JSON.stringify(this.summary), this.#writes];
    /** @type {Entry[] | undefined} */
    const all = await this.#transact("readonly", (datasets) => datasets.getAll());
    // Once a write has failed, or while one is on its way, memory has the better list.
    if (!all || this.fault || writes !== this.#writes) return;
    this.entries = new Map(all.map((entry) => [entry.id, entry]));
    if (JSON.stringify(this.summary) === before) return;
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("news"));
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(datasets: IDBObjectStore) => any} use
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
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.fail(full ? "full" : "blocked");
      return undefined;
    } finally {
      this.busy--;
      this.dispatchEvent(new Event("idle"));
    }
  }
}
