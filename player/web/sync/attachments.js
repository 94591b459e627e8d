/**
 * The datasets and files that a tab's record names, as text, by their fingerprints.
 *
 * They go in session storage while it has room, since that is written at once and ends with the
 * tab. The rest go in IndexedDB, which all tabs share. There each load of a page lays claim to the
 * ones that it needs, and any that nobody claims are deleted.
 */

/** @import {Failure} from "./storage.js" */

import { Database, failureOf, putInSession, removeFromSession, sessionKeys } from "./storage.js";

/** Characters. Session storage holds about five million, and the record must fit too. */
const MOST_IN_SESSION = 2_000_000;
/** A tab cannot tell a reload from being closed, so its claim outlasts it by this long. */
const CLAIM_MS = 7 * 24 * 3600 * 1000;

export class Attachments {
  /** @type {Map<string, string>} */
  texts = new Map();
  /** @type {Failure | null} Why some are only in memory. */
  failure = null;
  /** Names this load of the page in its claim. */
  claimant = Math.random().toString(36).slice(2);
  database = new Database("boundary-lab-attachments", { texts: {}, claims: { keyPath: "by" } });
  /** @type {Set<string>} Those that are not in session storage. */
  #large = new Set();
  /** @type {string[]} Earlier loads of this tab, whose claims have ended. */
  #gone = [];

  /**
   * @param {string} prefix Of their keys in session storage.
   * @param {() => void} changed
   */
  constructor(prefix, changed) {
    this.prefix = prefix;
    this.changed = changed;
    for (const key of sessionKeys(prefix)) {
      this.texts.set(key.slice(prefix.length), sessionStorage[key]);
    }
  }

  /** The fingerprints to `load` after a reload. */
  get large() {
    return [...this.#large];
  }

  /**
   * @param {string[]} large
   * @param {string[]} gone The claimants that this load of the page takes over from.
   */
  async load(large, gone) {
    this.#large = new Set(large);
    this.#gone = gone;
    if (large.length) {
      const read = this.database.transact("readonly", (texts) => large.map((f) => texts.get(f)));
      for (const [i, { result }] of (await read.catch(() => [])).entries()) {
        if (typeof result === "string") this.texts.set(large[i], result);
      }
    }
    this.storeLarge();
  }

  /** @param {Map<string, string>} wanted These take the place of the ones held. */
  keep(wanted) {
    const largeBefore = this.large.join();
    const added = [...wanted].filter(([fingerprint]) => !this.texts.has(fingerprint));
    for (const fingerprint of [...this.texts.keys(), ...this.#large]) {
      if (wanted.has(fingerprint)) continue;
      this.texts.delete(fingerprint);
      if (!this.#large.delete(fingerprint)) removeFromSession(this.prefix + fingerprint);
    }
    let used = 0;
    for (const [fingerprint, text] of this.texts) {
      if (!this.#large.has(fingerprint)) used += text.length;
    }
    for (const [fingerprint, text] of added) {
      this.texts.set(fingerprint, text);
      const fits = used + text.length <= MOST_IN_SESSION;
      this.#large.delete(fingerprint);
      if (fits && !putInSession(this.prefix + fingerprint, text)) used += text.length;
      else this.#large.add(fingerprint);
    }
    const isNew = added.some(([fingerprint]) => this.#large.has(fingerprint));
    if (isNew || this.large.join() !== largeBefore) this.storeLarge();
  }

  /** Make room in session storage for something that is needed more. */
  leaveSession() {
    const small = [...this.texts.keys()].filter((fingerprint) => !this.#large.has(fingerprint));
    for (const fingerprint of small) {
      removeFromSession(this.prefix + fingerprint);
      this.#large.add(fingerprint);
    }
    if (small.length) this.storeLarge();
  }

  /** Renew this page's claim, store what it lacks, and delete what nobody needs any more. */
  async storeLarge() {
    const mine = { by: this.claimant, time: Date.now(), fingerprints: this.large };
    try {
      await this.database.transact("readwrite", (texts, claims) => {
        for (const claimant of this.#gone) claims.delete(claimant);
        if (mine.fingerprints.length) claims.put(mine);
        else claims.delete(mine.by);
        const [allClaims, stored] = [claims.getAll(), texts.getAllKeys()];
        stored.onsuccess = () => {
          const needed = new Set();
          for (const { by, time, fingerprints } of allClaims.result) {
            if (mine.time - time > CLAIM_MS) claims.delete(by);
            else for (const fingerprint of fingerprints) needed.add(fingerprint);
          }
          for (const key of stored.result) if (!needed.has(key)) texts.delete(key);
          for (const fingerprint of mine.fingerprints) {
            const text = this.texts.get(fingerprint);
            if (text && !stored.result.includes(fingerprint)) texts.put(text, fingerprint);
          }
        };
      });
      this.failure = null;
    } catch (error) {
      this.failure = mine.fingerprints.length ? failureOf(error) : null;
    }
    this.changed();
  }
}
