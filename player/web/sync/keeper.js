/**
 * The one keeper of work: the tab's own, and the user's datasets and records, which outlast it.
 * docs/formats.md lists the keys. Storage may be blocked or full at any time.
 */

/** @import {Failure} from "./storage.js" */
/** @import {Action, Effect, LabName} from "./types.js" */
/** @import {Write} from "./unsaved.js" */

import { listenWeakly } from "../dom.js";
import { Datasets } from "./datasets.js";
import { attempt } from "./storage.js";
import { TabWork, framePath, openingLink } from "./tab.js";
import { Unsaved } from "./unsaved.js";

/** Before keys carried the course, every course on a web server wrote here. These are only read. */
const SHARED = "boundary-lab:note:";
/** Nothing tells a page that full storage has room again. */
const RETRY_MS = 10_000;

/** Fires "change" when the datasets, or what could not be saved, may have changed. */
export class Keeper extends EventTarget {
  /** @type {(action: Action) => void} Tells Python of changes that did not come from it. */
  report = () => {};
  /** @type {Record<string, string>} The records in local storage, by name. */
  #stored = {};
  #blocked = !attempt(() => localStorage);
  #retryTimer = 0;

  /**
   * @param {Element} owner It listens to the page for as long as this lives.
   * @param {LabName} [lab]
   */
  constructor(owner, lab) {
    super();
    const path = lab ? location.pathname : location.pathname.replace(/[^/]*$/, "");
    const course = encodeURIComponent(path);
    const place = `${course}:${lab?.data ?? framePath()}:`;
    const changed = () => this.#changed();
    this.prefix = `boundary-lab:record:${course}:`;
    this.tab = new TabWork(`boundary-lab:work:${place}`, lab?.cell, changed);
    /** @type {Unsaved} */
    this.unsaved = new Unsaved(`boundary-lab:unsaved:${place}`, (w) => this.#carryOut(w), changed);
    this.datasets = new Datasets(this.unsaved, (datasets) => {
      if (datasets) this.report({ kind: "stored", records: {}, datasets });
      changed();
    });
    for (const prefix of [SHARED, this.prefix]) {
      for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
        if (key.startsWith(prefix)) this.#stored[key.slice(prefix.length)] = localStorage[key];
      }
    }
    this.loaded = Promise.all([this.datasets.load(false), this.tab.loaded]);
    this.unsaved.retry();
    listenWeakly(owner, window, "pagehide", () => this.unsaved.keepAll());
    listenWeakly(owner, window, "focus", () => {
      this.datasets.load();
      this.#retry();
    });
    listenWeakly(owner, window, "storage", (event) => this.#takeIn(event));
  }

  /** Whether it is reading or writing. */
  get busy() {
    return this.datasets.database.busy + this.tab.attachments.database.busy > 0;
  }

  /** By name, as text. Python reads each on its own. */
  get records() {
    const records = { ...this.#stored };
    for (const write of this.unsaved.writes) {
      if (write.kind === "record") records[write.name] = write.text;
    }
    return records;
  }

  /** @returns {Map<string, Failure>} Why each kind of thing is not stored, for as long as it is not. */
  get failures() {
    const { failures } = this.unsaved;
    if (this.tab.failure) failures.set("work", this.tab.failure);
    return failures;
  }

  /** Where the user's things are kept, or that they are not, to end a sentence with. */
  get whereKept() {
    return this.#blocked || this.unsaved.failures.size
      ? "not being kept, because this browser cannot store anything more"
      : "kept in this browser. Safari clears that after seven days without a visit";
  }

  /** All that a new session needs in order to carry on. */
  everything() {
    const { record = null } = this.tab.saved ?? {};
    const attachments = Object.fromEntries(this.tab.attachments.texts);
    const kept = new URLSearchParams(location.search).get("kept");
    if (kept) attachments[kept] ??= attempt(() => sessionStorage["boundary-lab:kept"]);
    // Points that the address or the record only names may be among the user's datasets.
    const naming = kept + JSON.stringify(record);
    for (const { fingerprint, points } of this.datasets.all) {
      if (naming.includes(fingerprint)) attachments[fingerprint] ??= points;
    }
    const address = openingLink();
    const lasting = { records: this.records, datasets: this.datasets.summary };
    return { address, record, earlier: this.tab.earlier, attachments, ...lasting };
  }

  /**
   * Python hears only of the name, since strokes on their way may have changed the points.
   * @param {string} id
   * @param {string} name
   */
  renameDataset(id, name) {
    this.datasets.rename(id, name);
    this.report({ kind: "rename_dataset", id, name });
  }

  /** @param {Effect} effect */
  apply(effect) {
    if (effect.kind === "set_aside") this.tab.setAside();
    if (effect.kind === "dataset") this.datasets.save(effect);
    if (effect.kind === "store") {
      const { what, name, text } = effect;
      this.unsaved.add({ kind: "record", what, name, text });
    }
  }

  /** @param {Write} write */
  async #carryOut(write) {
    if (write.kind === "dataset") return this.datasets.carryOut(write);
    localStorage.setItem(this.prefix + write.name, write.text);
    this.#stored[write.name] = write.text;
  }

  /** @param {StorageEvent} event Another tab's change. */
  #takeIn({ key, newValue }) {
    if (!key?.startsWith(this.prefix) || newValue === null) return;
    const name = key.slice(this.prefix.length);
    this.#stored[name] = newValue;
    this.report({ kind: "stored", records: { [name]: this.records[name] }, datasets: {} });
  }

  #retry() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    this.unsaved.retry();
    this.tab.retry();
  }

  #changed() {
    if ([...this.failures.values()].includes("full")) {
      this.#retryTimer ||= setTimeout(() => this.#retry(), RETRY_MS);
    }
    this.dispatchEvent(new Event("change"));
  }
}
