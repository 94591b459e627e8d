/** One tab's or frame's work: in memory for a Python that forgets, and stored for a reload. */

/** @import {Failure} from "./storage.js" */
/** @import {Action} from "./types.js" */

import { Attachments } from "./attachments.js";
import { attempt, putInSession, removeFromSession, sessionKeys } from "./storage.js";

/**
 * @typedef {object} Saved
 * @property {unknown} record From player/workspace/record.py. Only Python looks inside it.
 * @property {Action[]} actions Those that the record does not hold yet.
 */

const VERSION = 2;
const ATTACHMENT = ":attachment:";
const [OLD_WORK, OLD_ATTACHMENT] = ["boundary-lab:visit", "boundary-lab:attachment:"];

/** The link that this load of the page stands for. After a reload, the address lacks its points. */
export const openingLink = () => /** @type {string} */ (history.state?.link ?? location.href);

/** @param {string} link Whether it has parameters after its "#", which no server sees. */
export const holdsWork = (link) => /#.*=/.test(link);

/** @type {(list: unknown) => string[]} What is stored may be damaged. */
const strings = (list) => (Array.isArray(list) ? list.filter((s) => typeof s === "string") : []);

/** Frames of one web server share their storage. This tells them apart by their places on the page. */
export function framePath() {
  const path = [];
  for (let at = /** @type {Window} */ (window); at !== at.parent; at = at.parent) {
    path.unshift(Array.from({ length: at.parent.length }, (_, i) => at.parent[i]).indexOf(at));
  }
  return path.join(".");
}

export class TabWork {
  /** @type {Saved | undefined} */
  saved;
  /** @type {Saved[]} What the Labs that this one's cell made before have left, until Python has it. */
  earlier = [];
  /** Names this work in storage and in the entries of the history that belong to it. */
  id = Math.random().toString(36).slice(2);
  /** The address that this work goes by. The address bar may already have another link in it. */
  address = location.href;
  /** Reloading the page around a frame sends the frame back to where it began, with no history. */
  #entry = window === parent ? null : { address: location.href, page: document.referrer };
  #changedPage = false;
  /** Whether the opening link alone would bring the work back. */
  #linked = true;
  /** @type {Failure | null} Why the record could not be stored. */
  #unstored = null;

  /**
   * @param {string} prefix Of its keys in session storage.
   * @param {string | undefined} cell In a notebook this names the work, and the address does not.
   * @param {() => void} changed Called when `failure` may have changed.
   */
  constructor(prefix, cell, changed) {
    this.prefix = prefix;
    this.changed = changed;
    const works = sessionKeys(prefix)
      .filter((key) => /^\w+$/.test(key.slice(prefix.length)))
      .map((key) => ({ ...this.#read(key, VERSION), id: key.slice(prefix.length) }))
      .filter((work) => work.record)
      .sort((a, b) => b.time - a.time);
    const found = cell ? undefined : works.find((work) => this.#belongs(work, work.id));
    const others = works.filter((work) => work !== found);
    const ended = cell ? this.#followEarlierLabs(works, cell) : this.#noLongerNeeded(others);
    for (const { id } of ended) sessionKeys(this.#key(id)).forEach(removeFromSession);
    const migrated = !found && !cell && this.#migrate();
    if (found) this.#resume(found, found.id);

    this.attachments = new Attachments(this.#key() + ATTACHMENT, changed);
    const gone = strings([found, ...ended].map((work) => work?.left));
    this.loaded = this.attachments.load(strings(found?.large), gone);
    if (migrated) {
      this.attachments.keep(migrated);
      this.save();
    }
  }

  get isStored() {
    return !this.#unstored;
  }

  /** Why a reload would lose some of the work, if it would. */
  get failure() {
    if (this.#unstored) return this.#linked ? null : this.#unstored;
    return this.attachments.failure;
  }

  /** @param {Record<string, any>} parts The state, which has the record and its attachments. */
  keep(parts) {
    const wanted = new Map();
    for (const [name, text] of Object.entries(parts)) {
      if (name.startsWith("attachment:")) wanted.set(name.slice("attachment:".length), text);
    }
    this.attachments.keep(wanted);
    this.saved = { record: parts.record, actions: this.saved?.actions ?? [] };
    this.#linked = !parts.link || Boolean(parts.link.shared);
  }

  /**
   * @param {Partial<Saved>} changes
   * @param {boolean} leaving Whether the page is going, so that the next load takes over from it.
   */
  save(changes = {}, leaving = false) {
    if (!this.saved) return;
    const { attachments, address, earlier, failure } = this;
    const entry = this.#entry;
    this.saved = { ...this.saved, ...changes };
    this.#changedPage ||= Boolean(entry && new URL(entry.address).pathname !== location.pathname);
    const place = { address, entry, changedPage: this.#changedPage };
    const write = () => {
      const held = { large: attachments.large, left: leaving && attachments.claimant };
      const work = { version: VERSION, time: Date.now(), ...place, ...held, ...this.saved };
      return putInSession(this.#key(), JSON.stringify({ ...work, earlier }));
    };
    this.#unstored = write();
    if (this.#unstored === "full") {
      attachments.leaveSession();
      sessionKeys(`${this.#key()}:`).forEach(removeFromSession);
      this.#unstored = write();
    }
    if (this.#unstored) removeFromSession(this.#key()); // It must not pass for the latest.
    if (this.failure !== failure) this.changed();
  }

  /** Try again to store what is only in memory. This also renews the claim to large attachments. */
  async retry() {
    await this.loaded;
    if (this.#unstored) this.save();
    if (this.attachments.large.length) this.attachments.storeLarge();
    this.changed();
  }

  /** Python cannot read the saved work. It stays as it is under another key. */
  setAside() {
    for (const key of sessionKeys(this.#key())) {
      attempt(() =>
        sessionStorage.setItem(key.replace(":work:", ":unreadable:"), sessionStorage[key]),
      );
    }
  }

  /**
   * The static site's last picture, to show after a reload while Python starts.
   * @param {string} build
   * @param {Record<string, string>} records The student's progress, which another tab may change.
   * @param {string} [picture] To store it. Without one, it is taken out of storage.
   */
  picture(build, records, picture) {
    const key = `${this.#key()}:picture:${build}`;
    // It only counts for the work and the records that it was stored with.
    const work = JSON.stringify([this.saved, Object.entries(records).sort()]);
    if (picture) return attempt(() => void sessionStorage.setItem(key, work + picture));
    const stored = attempt(() => sessionStorage.getItem(key));
    for (const old of sessionKeys(`${this.#key()}:picture:`)) sessionStorage.removeItem(old);
    return stored?.startsWith(work) && stored.slice(work.length);
  }

  #key(id = this.id) {
    return this.prefix + id;
  }

  /**
   * What is damaged, or from a later release, counts as none and is left as it is.
   * @param {string} key
   * @param {number} version
   */
  #read(key, version) {
    const work = attempt(() => JSON.parse(sessionStorage[key]));
    return work?.version === version ? work : {};
  }

  /**
   * A frame's place may be another activity's on another page. A tab keeps the work from before
   * the last link that it followed, for Back to return to, unless that work is large.
   * @param {any[]} others The latest first.
   */
  #noLongerNeeded(others) {
    if (this.#entry) return others.slice(10);
    return others.slice(strings(others[0]?.large).length ? 0 : 1);
  }

  /**
   * Whether this load of the page goes on with some saved work. A link opened anew does not.
   * @param {any} work
   * @param {string} id
   */
  #belongs({ address, entry, changedPage }, id) {
    if (address === location.href || (id && id === history.state?.visit)) return true;
    if (!this.#entry || !entry) return false;
    if (entry.address === location.href && (entry.page ?? document.referrer) === document.referrer)
      return true;
    // Streamlit Community Cloud follows a change of page, and reloads its frame there with no query.
    const bare = [...new URLSearchParams(location.search).keys()].every((k) => /^embed/.test(k));
    return (
      changedPage &&
      bare &&
      !holdsWork(location.href) &&
      attempt(() => new URL(address).pathname) === location.pathname
    );
  }

  /**
   * @param {any} work
   * @param {string} id
   */
  #resume({ record, actions, entry, changedPage }, id) {
    const listed = Array.isArray(actions) ? actions : [];
    this.saved = { record, actions: listed.filter((action) => typeof action?.kind === "string") };
    [this.id, this.#changedPage] = [id, Boolean(changedPage)];
    if (this.#entry && attempt(() => new URL(entry.address))) this.#entry = entry;
  }

  /**
   * A notebook's Lab never goes on with saved work. It only passes that on for Python to offer.
   * @param {any[]} works Of all the Labs that began with the same data.
   * @param {string} cell
   * @returns {any[]} Those that are no longer needed under their old names.
   */
  #followEarlierLabs(works, cell) {
    this.id = cell;
    // Earlier releases kept one work for all of those Labs. It goes to the first that asks.
    const last = works.find(({ id }) => id === cell) ?? works.find((work) => !work.earlier);
    if (!last) return [];
    const { record, actions, earlier } = last;
    this.earlier = [...(Array.isArray(earlier) ? earlier : []), { record, actions }];
    return last.id === cell ? [] : [last];
  }

  /**
   * Version 1 had one work for all frames. Python reads the rest of it.
   * @returns {Map<string, string> | null} Its attachments, if this load goes on with it.
   */
  #migrate() {
    const old = this.#read(OLD_WORK, 1);
    const entry = old.entry && { address: old.entry };
    if (!old.record || !this.#belongs({ address: old.address, entry }, old.visit)) return null;
    const id = /^\w+$/.test(old.visit) ? old.visit : this.id;
    this.#resume({ record: old, actions: old.edits, entry }, id);
    const keys = sessionKeys(OLD_ATTACHMENT);
    const texts = new Map(keys.map((k) => [k.slice(OLD_ATTACHMENT.length), sessionStorage[k]]));
    [OLD_WORK, ...keys].forEach(removeFromSession);
    return texts;
  }
}
