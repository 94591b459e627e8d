/** The browser's storage, which may be blocked or full at any time. */

/** @typedef {"full" | "blocked"} Failure Why something could not be stored. */

const PATIENCE_MS = 10_000;

/**
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} Undefined if storage is blocked or full, or holds something else.
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(error: unknown) => Failure} */
export const failureOf = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";

/** @param {string} prefix */
export const sessionKeys = (prefix) =>
  attempt(() => Object.keys(sessionStorage).filter((key) => key.startsWith(prefix))) ?? [];

/**
 * @param {string} key
 * @param {string} text
 * @returns {Failure | null}
 */
export function putInSession(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return null;
  } catch (error) {
    return failureOf(error);
  }
}

/** @param {string} key */
export function removeFromSession(key) {
  attempt(() => sessionStorage.removeItem(key));
}

/** An IndexedDB database. Its transactions run in the order in which they were asked for. */
export class Database {
  /** How many transactions have not ended. */
  busy = 0;
  /** @type {Promise<IDBDatabase> | undefined} */
  #opened;

  /**
   * @param {string} name
   * @param {Record<string, IDBObjectStoreParameters>} stores
   */
  constructor(name, stores) {
    this.name = name;
    this.stores = stores;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => T} use
   * @returns {Promise<T>} What `use` returned, once all of its requests have been carried out.
   */
  async transact(mode, use) {
    this.busy++;
    try {
      const names = Object.keys(this.stores);
      const transaction = (await (this.#opened ??= this.#open())).transaction(names, mode);
      const result = use(...names.map((name) => transaction.objectStore(name)));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result;
    } catch (error) {
      if (failureOf(error) === "blocked") this.#opened = undefined; // The browser may have closed it.
      throw error;
    } finally {
      this.busy--;
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  async #open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      for (const [name, options] of Object.entries(this.stores)) {
        request.result.createObjectStore(name, options);
      }
    };
    try {
      return await new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
        setTimeout(reject, PATIENCE_MS);
      });
    } catch (error) {
      this.#opened = undefined;
      throw error;
    }
  }
}
