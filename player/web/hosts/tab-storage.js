/**
 * What this tab keeps of its visit: in memory for a server that forgets, and in session storage
 * for a reload. docs/formats.md describes the keys. Storage may be blocked or full at any time.
 */

/** @import {Edit, View} from "../types.js" */

/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {string} visit
 * @property {string} address
 * @property {string} [entry] In a frame, the address at which the visit began.
 * @property {{now: {points?: string}}} record Python's, from player/record.py.
 * @property {number} seq The last edit that the record holds.
 * @property {{step: number, view: number}} moves
 * @property {number | null} step
 * @property {View} view
 * @property {(Edit & {seq: number})[]} edits Those made since.
 * @property {Record<string, string>} stored The version that this tab last put on the shelf, by id.
 * @property {import("./presenter.js").Bookmark} [presenting]
 */

export const VERSION = 1;
const VISIT = "boundary-lab:visit";
const ATTACHMENT = "boundary-lab:attachment:";
const OVERFLOW = "boundary-lab:kept";

/** Reloading the page around a frame sends the frame back to this address, with no history. */
let entry = window === parent ? undefined : location.href;

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Undefined if storage is blocked or full, or holds something else.
 */
function attempt(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const storedAttachments = () =>
  attempt((storage) => Object.keys(storage).filter((key) => key.startsWith(ATTACHMENT))) ?? [];

/**
 * The visit that this entry of the history belongs to. A link opened anew has none.
 * @returns {Saved | undefined}
 */
export function savedVisit() {
  const saved = attempt((storage) => JSON.parse(storage.getItem(VISIT) ?? ""));
  if (saved?.version !== VERSION) return undefined;
  const here = saved.address === location.href || (entry && saved.entry === entry);
  if (!here && saved.visit !== history.state?.visit) return undefined;
  entry &&= saved.entry ?? entry;
  return saved;
}

/** @param {Saved} saved */
export function saveVisit(saved) {
  const text = JSON.stringify({ ...saved, entry });
  const write = () => attempt((storage) => (storage.setItem(VISIT, text), true));
  if (write()) return;
  for (const key of storedAttachments()) attempt((storage) => storage.removeItem(key));
  // An older copy must not pass for the latest.
  if (!write()) attempt((storage) => storage.removeItem(VISIT));
}

/** The parameters that were too long for the address, as release 1.0 stored them. */
export function storedOverflow() {
  return attempt((storage) => storage.getItem(OVERFLOW)) ?? undefined;
}

/** Datasets and files as text, by their fingerprints. */
export class Attachments extends Map {
  load() {
    for (const key of storedAttachments()) {
      const text = attempt((storage) => storage.getItem(key));
      if (text) this.set(key.slice(ATTACHMENT.length), text);
    }
  }

  /**
   * Keep these and no others.
   * @param {[string, string | null][]} needed Each fingerprint, with its text if that is new.
   */
  keep(needed) {
    const wanted = new Map(needed);
    for (const fingerprint of this.keys()) if (!wanted.has(fingerprint)) this.delete(fingerprint);
    for (const key of storedAttachments()) {
      if (!wanted.has(key.slice(ATTACHMENT.length))) attempt((storage) => storage.removeItem(key));
    }
    for (const [fingerprint, text] of needed) {
      if (text === null || this.has(fingerprint)) continue;
      this.set(fingerprint, text);
      attempt((storage) => storage.setItem(ATTACHMENT + fingerprint, text));
    }
  }
}
