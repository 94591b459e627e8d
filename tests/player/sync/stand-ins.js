/** Stand-ins for what a browser gives a page: storage that may be full, timers, and an address. */

import { IDBDatabase, IDBFactory, IDBObjectStore } from "fake-indexeddb";

const quotaError = () => new DOMException("There is no room.", "QuotaExceededError");

/** Session or local storage. Its items are its own properties, as they are in a browser. */
export class Storage {
  #room = 5_000_000;

  /** How many characters it may hold. */
  limit(room) {
    this.#room = room;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    const items = Object.entries({ ...this, [key]: text });
    const size = items.reduce((sum, [name, value]) => sum + name.length + value.length, 0);
    if (size > this.#room) throw quotaError();
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

export const databases = { factory: new IDBFactory(), full: false, transactions: new Set() };

const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...given) {
  const request = put.apply(this, given);
  if (databases.full) {
    request.onsuccess = () => {
      this.transaction.abort();
      this.transaction.error = quotaError();
    };
  }
  return request;
};

const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
  const begun = transaction.apply(this, given);
  databases.transactions.add(begun);
  for (const end of ["complete", "abort"]) {
    begun.addEventListener(end, () => databases.transactions.delete(begun));
  }
  return begun;
};

/** Time passes only when a test says so. */
export const clock = { now: Date.UTC(2027, 1) };

export class Timers {
  #waiting = new Map();
  #count = 0;

  setTimeout = (run, ms = 0) => {
    this.#waiting.set(++this.#count, { run, at: clock.now + ms });
    return this.#count;
  };

  clearTimeout = (id) => this.#waiting.delete(id);

  runDue() {
    for (const [id, { run, at }] of [...this.#waiting]) {
      if (at <= clock.now && this.#waiting.delete(id)) run();
    }
  }
}

/** A tab's `location` and `history`. It keeps only the entry on show. */
export function addressBar(address, state) {
  const location = new URL(address);
  const replaceState = (newState, _, url) => {
    history.state = structuredClone(newState);
    location.href = new URL(url, location).href;
  };
  const history = { state, replaceState, pushState: replaceState };
  return { location, history };
}
