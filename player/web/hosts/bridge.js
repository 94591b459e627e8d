/**
 * The browser's half of ui/visit/bridge.py, and the keeper of the visitor's work.
 *
 * Each of Python's messages brings a record of the work, which is kept. Each report takes back the
 * player's place and the edits not yet confirmed. After a reload or a lost connection, reports also
 * carry the whole record until one has been heard, so a server that has forgotten the visit knows
 * everything before it acts.
 */

/** @import {Box, View} from "../types.js" */

import { Store } from "../store.js";
import { Address } from "./address.js";
import { Notes } from "./notes.js";
import { Presenter } from "./presenter.js";
import { Shelf } from "./shelf.js";
import { Attachments, VERSION, saveVisit, savedVisit, storedOverflow } from "./tab-storage.js";

/**
 * @typedef {object} Message
 * @property {string | null} visit Null asks for everything, and has only the next three parts.
 * @property {string} run Names this rerun.
 * @property {number | null} step
 * @property {View} view
 * @property {number} heard The last report taken in.
 * @property {number} turns How often Python has changed the page.
 * @property {number} seq The last edit applied.
 * @property {{step: number, view: number}} moves How often Python itself has set each.
 * @property {string} fingerprint Of the data.
 * @property {string} query
 * @property {boolean} follows Whether the page shows more of the step than the player does.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {import("./tab-storage.js").Saved["record"]} record
 * @property {[string, string | null][]} attachments
 * @property {[string, string, unknown][]} notes Each one's name, stamp and value, to store.
 * @property {import("./presenter.js").Outline | null} lecture
 * @property {string | null} wanted The id of a dataset to send from the shelf.
 * @property {{id: string, name: string, fingerprint: string, count: number, frame: Box | null}[]} unsaved
 */

const REST_MS = 120;
const RESEND_MS = 1500;
/** Python follows the player while its steps are at least this far apart. */
const SLOW_STEP_MS = 400;
/** Python sends an attachment with every message until a report says that it is held. */
const BULKY = 100_000;

/** Fires "state" when `telling`, `behind` or `busy` may have changed. */
export class Bridge extends EventTarget {
  #notes = new Notes();
  /** The first report with the notes' values, which go along until one is heard; 0 after that. */
  #notesFrom = 1;
  #attachments = new Attachments();
  /**
   * The work as Python last described it, here or before a reload.
   * @type {Pick<import("./tab-storage.js").Saved, "visit" | "record" | "seq" | "moves"> | undefined}
   */
  #known;
  #connected = true;
  #loaded = false;
  /** The first report whose arrival shows that Python knows the visit; 0 once it does. */
  #introduction = 0;
  #reports = 0;
  #heard = 0;
  #reportedPlace = "";
  #bulk = 0;
  #timer = 0;
  #resendTimer = 0;
  #lastStepAt = 0;
  /** @type {string | null} */
  #fetched = null;
  /** The run whose message came last, and the last that has put up its whole page. */
  #runs = { begun: "", finished: "" };
  /** @type {number | null | undefined} The step that Python's part of the page shows. */
  #pageStep;

  /**
   * @param {Message} message
   * @param {(report: object) => void} send
   */
  constructor(message, send) {
    super();
    this.send = send;
    const saved = savedVisit();
    const store = (this.store = new Store({ ...message.view, ...saved?.view }, true));
    this.message = message;
    this.address = new Address(store);
    this.presenter = new Presenter(store, saved?.presenting);
    this.shelf = new Shelf(saved?.stored ?? {});
    this.#known = saved;
    store.newcomer = !saved && !location.search;
    store.step = saved ? saved.step : message.step;
    if (saved) {
      this.#attachments.load();
      store.edits = saved.edits;
      store.seq = saved.edits.at(-1)?.seq ?? saved.seq;
      store.confirmed.seq = saved.seq;
      this.#introduction = 1;
    }
    this.#reportedPlace = this.#place;

    store.addEventListener(
      "rest",
      () => this.#place === this.#reportedPlace || this.#soon(REST_MS),
    );
    // One report at a time, so that the numbers follow a drag as fast as Python can answer.
    store.addEventListener("drag", () => this.#answered && this.report());
    store.addEventListener("edit", () => this.report());
    store.addEventListener("step", () => this.#stepped());
    this.shelf.addEventListener("news", () => this.#soon(0));
    this.#notes.addEventListener("news", () => {
      this.#notesFrom = this.#reports + 1;
      this.#soon(0);
    });
    this.presenter.addEventListener("change", () => this.#soon(REST_MS));
    this.shelf.addEventListener("idle", () => this.#announce());
    addEventListener("pagehide", () => this.#save());
    this.shelf.loaded.then(() => {
      this.#loaded = true;
      const remembers = Object.keys(this.#notes.values).length > 0;
      if (this.telling || remembers || this.#unconfirmed.length) this.report();
      this.#announce();
    });
  }

  /** Whether Python may not know the visit, so that its widgets would ignore the user. */
  get telling() {
    return this.#introduction > 0;
  }

  /** Whether Python's part of the page is about another step than the one on show. */
  get behind() {
    return this.#pageStep !== undefined && this.#pageStep !== this.store.step;
  }

  /** The last rerun that has put up its whole page. */
  get run() {
    return this.#runs.finished;
  }

  /** Whether anything is still on its way, in either direction. */
  get busy() {
    const unsent = this.#timer || !this.#loaded || this.shelf.busy || this.message.wanted;
    return Boolean(unsent) || this.telling || !this.#answered;
  }

  get #answered() {
    return this.#heard >= this.#reports && this.#runs.finished === this.#runs.begun;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.run === this.#runs.begun) return; // Streamlit may hand over one message twice.
    this.#runs.begun = message.run;
    const ours = message.visit !== null && message.visit === (this.#known ?? message).visit;
    if (ours) this.#accept(/** @type {Message & {visit: string}} */ (message));
    else if (message.visit === null || !this.telling) this.#introduce();
    this.#announce();
  }

  /** @param {string} run */
  finished(run) {
    this.#runs.finished = run;
    this.#announce();
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    if (connected === this.#connected) return;
    this.#connected = connected;
    // Streamlit holds on to a report made offline, and sends it with whatever it sends first.
    this.#introduce();
  }

  report() {
    clearTimeout(this.#timer);
    clearTimeout(this.#resendTimer);
    this.#timer = 0;
    this.#save();
    if (!this.#loaded) return;
    const { store } = this;
    const edits = this.#unconfirmed;
    const kept = this.telling ? this.#everything() : null;
    this.#reportedPlace = this.#place;
    const values = kept || this.#notesFrom ? this.#notes.values : {};
    this.#bulk = size(Object.entries(kept?.attachments ?? {})) + JSON.stringify(values).length;
    this.send({
      number: ++this.#reports,
      visit: this.#known?.visit ?? null,
      seq: this.#known?.seq,
      moves: this.#known?.moves,
      turns: this.message.turns,
      step: store.step,
      view: store.view,
      edits,
      held: [...this.#attachments.keys()],
      shelf: this.shelf.summary,
      notes: { values, stored: this.#notes.stored },
      enlargement: this.presenter.enlargement,
      kept,
    });
    this.#resendTimer = setTimeout(() => {
      if (this.#connected && this.#heard < this.#reports && !kept) this.report();
    }, RESEND_MS);
    this.#announce();
  }

  /** @param {Message & {visit: string}} message */
  #accept(message) {
    const { store, shelf } = this;
    const { visit, record, seq, moves } = message;
    for (const part of /** @type {const} */ (["step", "view"])) {
      if (moves[part] !== this.#known?.moves[part]) {
        Object.assign(store, { [part]: message[part] });
      }
    }
    this.message = message;
    this.#known = { visit, record, seq, moves };
    this.#heard = message.heard;
    if (this.#connected && message.heard >= this.#introduction) this.#introduction = 0;
    if (message.heard >= this.#notesFrom) this.#notesFrom = 0;
    store.confirmed = { fingerprint: message.fingerprint, seq };
    [store.canUndo, store.canRedo] = [message.canUndo, message.canRedo];

    this.#attachments.keep(message.attachments);
    for (const version of message.unsaved) {
      shelf.save({ ...version, points: this.#attachments.get(version.fingerprint) });
    }
    if (!message.notes.every((note) => this.#notes.save(...note))) shelf.fail("full");
    if (message.wanted && message.wanted !== this.#fetched) this.#fetch(message.wanted);
    this.#fetched = message.wanted;
    const caughtUp = this.#heard === this.#reports;
    const bulk = this.#bulk + size(message.attachments) + JSON.stringify(message.notes).length;
    if (caughtUp && bulk > BULKY) this.#soon(REST_MS);
    this.presenter.receive(message.lecture);
    this.address.set(visit, message.query);
    this.#save();
    store.emit("change");
  }

  #introduce() {
    this.#introduction = this.#reports + 1;
    this.report();
    this.#announce();
  }

  #everything() {
    const { record = null } = this.#known ?? {};
    // Points too many for session storage, or for a link, are still on the shelf.
    const needed = record ? record.now.points : new URLSearchParams(location.search).get("kept");
    const found = needed && (this.shelf.pointsOf(needed) ?? storedOverflow());
    const attachments = {
      ...(found && { [needed]: found }),
      ...Object.fromEntries(this.#attachments),
    };
    return { record, attachments };
  }

  /** @param {string} id */
  async #fetch(id) {
    const { points = null, frame = null } = (await this.shelf.take(id)) ?? {};
    this.store.edit({ kind: "open", id, points, frame });
  }

  #stepped() {
    const now = performance.now();
    if (this.message.follows && now - this.#lastStepAt > SLOW_STEP_MS) this.#soon(0);
    this.#lastStepAt = now;
    this.#announce();
  }

  get #unconfirmed() {
    return this.store.edits.filter((edit) => edit.seq > this.store.confirmed.seq);
  }

  get #place() {
    return JSON.stringify([this.store.step, this.store.view]);
  }

  /** @param {number} delay */
  #soon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.report(), delay);
    this.#announce();
  }

  #save() {
    if (!this.#known) return;
    const { visit, record, seq, moves } = this.#known;
    const { step, view } = this.store;
    saveVisit({
      version: VERSION,
      address: location.href,
      visit,
      record,
      seq,
      moves,
      step,
      view,
      edits: this.#unconfirmed,
      stored: this.shelf.stored,
      presenting: this.presenter.bookmark,
    });
  }

  #announce() {
    if (this.#runs.finished === this.message.run) this.#pageStep = this.message.step;
    this.dispatchEvent(new Event("state"));
  }
}

/** @param {[string, string | null][]} attachments */
function size(attachments) {
  return attachments.reduce((total, [, text]) => total + (text?.length ?? 0), 0);
}
