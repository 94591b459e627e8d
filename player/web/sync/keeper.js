/**
 * The one keeper of work: the tab's own, and the user's datasets and records, which outlast it.
 * docs/formats.md lists the keys. Storage may be blocked or full at any time.
 */

/** @import {Effect} from "./types.js" */

import { listenWeakly } from "../dom.js";
import { Datasets } from "./datasets.js";
import { TabWork, attempt, openingLink } from "./tab.js";

/** Before keys carried the course, every course on a host wrote here. These are only read. */
const SHARED = "boundary-lab:note:";

/** Fires "change" when the datasets, or what could not be saved, may have changed. */
export class Keeper extends EventTarget {
  /** @type {Record<string, string>} By name, as they are stored. Python reads each on its own. */
  records = {};
  /** @type {Map<string, "full" | "blocked">} Why each kind of thing could not be saved. */
  failures = new Map();
  /** @type {(changes: object) => void} Tells Python of changes that did not come from it. */
  report = () => {};

  /**
   * @param {Element} owner It listens to the page for as long as this lives.
   * @param {string} [frame]
   */
  constructor(owner, frame) {
    super();
    const course = frame ? location.pathname : location.pathname.replace(/[^/]*$/, "");
    this.prefix = `boundary-lab:record:${encodeURIComponent(course)}:`;
    /** @type {(what: string, error: unknown) => void} */
    const failed = (what, error) => this.#failed(what, error);
    this.tab = new TabWork(encodeURIComponent(course), frame, failed);
    this.datasets = new Datasets(failed, (datasets) => {
      if (datasets) this.report({ records: {}, datasets });
      this.dispatchEvent(new Event("change"));
    });
    this.loaded = this.datasets.load(false);
    for (const prefix of [SHARED, this.prefix]) {
      for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
        if (key.startsWith(prefix)) this.records[key.slice(prefix.length)] = localStorage[key];
      }
    }
    if (!attempt(() => localStorage)) this.failures.set("place", "blocked");
    listenWeakly(owner, window, "focus", () => this.datasets.load());
    listenWeakly(owner, window, "storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix) || newValue === null) return;
      const name = key.slice(this.prefix.length);
      this.records[name] = newValue;
      this.report({ records: { [name]: newValue }, datasets: {} });
    });
  }

  /** Where the user's things are kept, or that they are not, to end a sentence with. */
  get whereKept() {
    return this.failures.size
      ? "not being kept, because this browser cannot store anything more"
      : "kept in this browser. Safari clears that after seven days without a visit";
  }

  /** All that a new session needs in order to carry on. */
  everything() {
    const { record = null } = this.tab.saved ?? {};
    const attachments = Object.fromEntries(this.tab.attachments);
    const kept = new URLSearchParams(location.search).get("kept");
    if (kept) attachments[kept] ??= attempt(() => sessionStorage["boundary-lab:kept"]);
    // Points that the address or the record only names may be among the user's datasets.
    const naming = kept + JSON.stringify(record);
    for (const { fingerprint, points } of this.datasets.all) {
      if (naming.includes(fingerprint)) attachments[fingerprint] ??= points;
    }
    const address = openingLink();
    return { address, record, attachments, records: this.records, datasets: this.datasets.summary };
  }

  /** @param {Effect} effect */
  apply(effect) {
    if (effect.kind === "set_aside") this.tab.setAside();
    if (effect.kind === "dataset") this.datasets.save(effect.id, effect.dataset, effect.base);
    if (effect.kind !== "store") return;
    this.records[effect.name] = effect.text;
    try {
      localStorage.setItem(this.prefix + effect.name, effect.text);
    } catch (error) {
      if (effect.what !== "place") this.#failed(effect.what, error);
    }
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #failed(what, error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    this.failures.set(what, full ? "full" : "blocked");
    this.dispatchEvent(new CustomEvent("failure", { detail: what }));
    this.dispatchEvent(new Event("change"));
  }
}
