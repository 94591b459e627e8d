/**
 * Keeps the visitor's work in the same stores as the app does, so that Python may be started
 * again at any time. The other half is player/hosts/site/visit.py.
 */

/** @import {Box} from "../../types.js" */
/** @import {Message as Common, Playground, Report} from "../playground/playground.js" */
/** @import {Saved} from "../tab-storage.js" */

import { Address } from "../address.js";
import { Notes } from "../notes.js";
import { Shelf } from "../shelf.js";
import { Attachments, VERSION, saveVisit, savedVisit } from "../tab-storage.js";

/**
 * @typedef {object} Additions
 * @property {Saved["record"]} record
 * @property {[string, string | null][]} attachments
 * @property {[string, string, unknown][]} notes Each one's name, stamp and value, to store.
 * @property {string | null} wanted The id of a dataset to send from the shelf.
 * @property {{id: string, name: string, fingerprint: string, count: number, frame: Box | null}[]} unsaved
 * @property {{name: string, text: string} | null} download
 * @property {import("./lesson-bar.js").OpenLesson | null} lesson
 * @property {import("./lessons.js").Reading | null} reader
 * @property {string} aside What of the user's own is set aside, in words.
 */
/** @typedef {Common & Additions} Message */
/** @typedef {{message: Message, scene: string}} Picture The scene is in base 64. */

const PICTURE = "boundary-lab:picture";
const LARGEST_PICTURE = 600_000;

export class Keeper {
  saved = savedVisit();
  notes = new Notes();
  shelf = new Shelf(this.saved?.stored ?? {});
  #attachments = new Attachments();
  #visit = this.saved?.visit ?? Math.random().toString(36).slice(2);
  /** @type {Pick<Saved, "record" | "seq" | "moves"> | undefined} */
  #known = this.saved;
  /** @type {{message: Message, scene: Uint8Array} | undefined} */
  #onShow;
  /** @type {string | null} */
  #fetched = null;
  /** @type {Playground | undefined} */
  #playground;
  /** @type {Address | undefined} */
  #address;

  /** @param {string} build Names the site's files. A picture from another may not fit them. */
  constructor(build) {
    this.build = build;
    if (this.saved) this.#attachments.load();
    addEventListener("pagehide", () => {
      this.#save();
      this.#savePicture();
    });
  }

  /** What was on show before a reload, which need not wait for Python. @returns {Picture | undefined} */
  takePicture() {
    try {
      const { build, visit, ...picture } = JSON.parse(sessionStorage.getItem(PICTURE) ?? "");
      sessionStorage.removeItem(PICTURE);
      const latest = visit === this.saved?.visit && picture.message.seq === this.saved?.seq;
      return build === this.build && latest ? picture : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Playground} playground */
  watch(playground) {
    this.#playground = playground;
    for (const event of ["edit", "rest"])
      playground.store.addEventListener(event, () => this.#save());
    return (this.#address = new Address(playground.store));
  }

  /**
   * A report with what Python needs to know of the stores.
   * @param {Partial<Report>} report
   * @param {boolean} everything For a Python that has just started.
   */
  complete(report, everything) {
    const { values, stored } = this.notes;
    return {
      ...report,
      held: [...this.#attachments.keys()],
      shelf: this.shelf.summary,
      notes: { values, stored },
      kept: everything ? this.#everything() : null,
    };
  }

  /**
   * Store what a message brings. The next report says what is held, so this comes before it.
   * @param {Message} message
   */
  store(message) {
    const { shelf } = this;
    this.#attachments.keep(message.attachments);
    for (const version of message.unsaved) {
      shelf.save({ ...version, points: this.#attachments.get(version.fingerprint) });
    }
    if (!message.notes.every((note) => this.notes.save(...note))) shelf.fail("full");
  }

  /**
   * @param {Message} message Now on show.
   * @param {Uint8Array} [scene]
   */
  shown(message, scene = this.#onShow?.scene) {
    this.#known = message;
    this.#onShow = scene && { message, scene };
    if (message.wanted && message.wanted !== this.#fetched) this.#fetch(message.wanted);
    this.#fetched = message.wanted;
    this.#address?.set(this.#visit, message.link?.query ?? "");
    this.#save();
  }

  #everything() {
    const { record = null, seq = 0, moves = { step: 0, view: 0 } } = this.#known ?? {};
    // Points too many for session storage, or for a link, are still on the shelf.
    const needed = [record?.now.points, new URLSearchParams(location.search).get("kept") ?? ""];
    const shelved = needed.map((name) => [name, this.shelf.pointsOf(name)]);
    const attachments = Object.fromEntries([...shelved, ...this.#attachments]);
    return { address: location.href.split("#")[0], record, seq, moves, attachments };
  }

  /** @param {string} id */
  async #fetch(id) {
    const { points = null, frame = null } = (await this.shelf.take(id)) ?? {};
    this.#playground?.store.edit({ kind: "open", id, points, frame });
  }

  #save() {
    if (!this.#known || !this.#playground) return;
    const { record, seq, moves } = this.#known;
    const { step, view, edits } = this.#playground.news;
    const ours = { visit: this.#visit, address: location.href, stored: this.shelf.stored };
    // A file on its way in could crowd everything else out.
    const small = edits.filter((edit) => !("file" in edit));
    saveVisit({ version: VERSION, ...ours, record, seq, moves, step, view, edits: small });
  }

  #savePicture() {
    if (!this.#onShow || this.#onShow.scene.length > LARGEST_PICTURE) return;
    const scene = btoa(
      Array.from(this.#onShow.scene, (byte) => String.fromCharCode(byte)).join(""),
    );
    // All that it asked to have stored, or fetched, has been.
    const attachments = this.#onShow.message.attachments.map(([name]) => [name, null]);
    const done = { attachments, notes: [], unsaved: [], notices: [], wanted: null, download: null };
    const message = { ...this.#onShow.message, ...done };
    try {
      sessionStorage.setItem(
        PICTURE,
        JSON.stringify({ build: this.build, visit: this.#visit, message, scene }),
      );
    } catch {
      // The next page waits for Python.
    }
  }
}
