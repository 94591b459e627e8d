/** One tab's or frame's work: in memory for a Python that forgets, and stored for a reload. */

/** @import {Action} from "./types.js" */

/**
 * @typedef {object} Saved
 * @property {any} record From player/workspace/record.py.
 * @property {Action[]} actions Those that the record does not hold yet.
 */

const VERSION = 2;
const ATTACHMENT = ":attachment:";
const [OLD_WORK, OLD_ATTACHMENT] = ["boundary-lab:visit", "boundary-lab:attachment:"];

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

/** The link that this load of the page stands for. After a reload, the address lacks its points. */
export const openingLink = () => /** @type {string} */ (history.state?.link ?? location.href);

/** @param {string} link Whether it has parameters after its "#", which no server sees. */
export const holdsWork = (link) => /#.*=/.test(link);

/** @param {string} prefix */
const keysFrom = (prefix) =>
  attempt(() => Object.keys(sessionStorage).filter((key) => key.startsWith(prefix))) ?? [];

/** Frames of one host share their storage. This tells them apart by their places on the page. */
function framePath() {
  const path = [];
  for (let at = /** @type {Window} */ (window); at !== at.parent; at = at.parent) {
    path.unshift(Array.from({ length: at.parent.length }, (_, i) => at.parent[i]).indexOf(at));
  }
  return path.join(".");
}

export class TabWork {
  /** @type {Saved | undefined} */
  saved;
  /** @type {Map<string, string>} Datasets and files as text, by their fingerprints. */
  attachments = new Map();
  /** Names this work in storage and in the entries of the history that belong to it. */
  id = Math.random().toString(36).slice(2);
  /** The address that this work goes by. The address bar may already have another link in it. */
  address = location.href;
  /** Reloading the page around a frame sends the frame back to where it began, with no history. */
  #entry = window === parent ? null : { address: location.href, page: document.referrer };
  #changedPage = false;
  /** Whether the opening link alone would bring the work back. */
  #linked = true;

  /**
   * @param {string} course
   * @param {string | undefined} frame A host's own name for it, if the address plays no part.
   * @param {(what: string, error: unknown) => void} failed
   */
  constructor(course, frame, failed) {
    this.prefix = `boundary-lab:work:${course}:${frame ?? framePath()}:`;
    this.failed = failed;
    this.framed = Boolean(frame);
    const works = keysFrom(this.prefix)
      .filter((key) => /^\w+$/.test(key.slice(this.prefix.length)))
      .map((key) => ({ ...this.#read(key, VERSION), id: key.slice(this.prefix.length) }))
      .filter((work) => work.record)
      .sort((a, b) => b.time - a.time);
    const found = works.find((work) => frame || this.#belongs(work, work.id));
    // A frame's place may be another activity's on another page. A tab has one work at a time.
    for (const { id } of works.slice(this.#entry ? 10 : 0)) if (id !== found?.id) this.#remove(id);
    if (found) this.#resume(found, found.id, this.#key(found.id) + ATTACHMENT);
    else if (!frame) this.#migrate();
  }

  /** @param {Record<string, any>} parts The state, which has the record and its attachments. */
  keep(parts) {
    const wanted = Object.keys(parts).flatMap((name) => name.split("attachment:")[1] ?? []);
    for (const name of this.attachments.keys()) {
      if (wanted.includes(name)) continue;
      this.attachments.delete(name);
      attempt(() => sessionStorage.removeItem(this.#key() + ATTACHMENT + name));
    }
    for (const name of wanted.filter((each) => !this.attachments.has(each))) {
      const text = parts[`attachment:${name}`];
      this.attachments.set(name, text);
      // Undo's steps that do not fit only last until a reload.
      attempt(() => sessionStorage.setItem(this.#key() + ATTACHMENT + name, text));
    }
    this.saved = { record: parts.record, actions: this.saved?.actions ?? [] };
    this.#linked = !parts.link || Boolean(parts.link.shared);
  }

  /** @param {Partial<Saved>} changes */
  save(changes = {}) {
    if (!this.saved) return;
    const entry = this.#entry;
    this.saved = { ...this.saved, ...changes };
    this.#changedPage ||= Boolean(entry && new URL(entry.address).pathname !== location.pathname);
    const place = { address: this.address, entry, changedPage: this.#changedPage };
    const text = JSON.stringify({ version: VERSION, time: Date.now(), ...place, ...this.saved });
    const write = () => sessionStorage.setItem(this.#key(), text);
    if (attempt(() => (write(), true))) return;
    try {
      for (const key of keysFrom(`${this.#key()}:`)) sessionStorage.removeItem(key);
      write();
    } catch (error) {
      attempt(() => sessionStorage.removeItem(this.#key())); // It must not pass for the latest.
      if (!this.#linked) this.failed("work", error);
    }
  }

  /** Python cannot read the saved work. It stays as it is under another key. */
  setAside() {
    for (const key of keysFrom(this.#key())) {
      attempt(() =>
        sessionStorage.setItem(key.replace(":work:", ":unreadable:"), sessionStorage[key]),
      );
    }
  }

  /**
   * The static site's last picture, to show after a reload while Python starts.
   * @param {string} build
   * @param {string} [picture] To store it. Without one, it is taken out of storage.
   */
  picture(build, picture) {
    const key = `${this.#key()}:picture:${build}`;
    const work = JSON.stringify(this.saved); // It only counts for the work that it was stored with.
    if (picture) return attempt(() => void sessionStorage.setItem(key, work + picture));
    const stored = attempt(() => sessionStorage.getItem(key));
    for (const old of keysFrom(`${this.#key()}:picture:`)) sessionStorage.removeItem(old);
    return stored?.startsWith(work) && stored.slice(work.length);
  }

  #key(id = this.id) {
    return this.prefix + id;
  }

  /** @param {string} id */
  #remove(id) {
    for (const key of keysFrom(this.#key(id))) sessionStorage.removeItem(key);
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
   * @param {string} attachments The start of their keys.
   */
  #resume({ record, actions, entry, changedPage }, id, attachments) {
    const listed = Array.isArray(actions) && !this.framed ? actions : [];
    this.saved = { record, actions: listed.filter((action) => typeof action?.kind === "string") };
    [this.id, this.#changedPage] = [id, Boolean(changedPage)];
    if (this.#entry && attempt(() => new URL(entry.address))) this.#entry = entry;
    for (const key of keysFrom(attachments)) {
      this.attachments.set(key.slice(attachments.length), sessionStorage[key]);
    }
  }

  /** Version 1 had one work for all frames. Python reads the rest of it. */
  #migrate() {
    const old = this.#read(OLD_WORK, 1);
    const entry = old.entry && { address: old.entry };
    if (!old.record || !this.#belongs({ address: old.address, entry }, old.visit)) return;
    const id = /^\w+$/.test(old.visit) ? old.visit : this.id;
    this.#resume({ record: old, actions: old.edits, entry }, id, OLD_ATTACHMENT);
    for (const key of [OLD_WORK, ...keysFrom(OLD_ATTACHMENT)]) sessionStorage.removeItem(key);
    this.save();
    for (const [name, text] of this.attachments) {
      attempt(() => sessionStorage.setItem(this.#key() + ATTACHMENT + name, text));
    }
  }
}
