/**
 * The browser's half of ui/visit/bridge.py. It sends edits until they are confirmed, reports the place
 * at rest, and keeps the address bar equal to the project, so that a reload or a restarted server
 * picks up where the user was.
 */

import { Store } from "../store.js";

/**
 * @typedef {object} Message
 * @property {string} session
 * @property {number} epoch Rises when Python itself moves the step or the view.
 * @property {number} seq The last edit applied.
 * @property {string} fingerprint
 * @property {string} query
 * @property {number | null} step
 * @property {import("../types.js").View} view
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string} plotly
 */

const UNSENT = "boundary-lab:unsent";
const KEPT = "boundary-lab:kept";
const REST_MS = 120;
const RESEND_MS = 1500;

export class Bridge {
  /** @type {(report: object) => void} */
  #send = () => {};
  #reported = "";
  #timer = 0;

  /** @param {Message} message */
  constructor(message) {
    this.message = message;
    const store = (this.store = new Store(message.view, true, message.plotly));
    this.#adoptPlace();
    store.seq = message.seq;
    store.addEventListener("rest", () => this.#reportIn(REST_MS));
    store.addEventListener("edit", () => this.#report());
    addEventListener("popstate", () => setTimeout(() => this.#writeAddress()));

    const unsent = JSON.parse(sessionStorage.getItem(UNSENT) ?? "{}");
    if (unsent.fingerprint === message.fingerprint) {
      queueMicrotask(() => unsent.edits.forEach((/** @type {any} */ edit) => store.edit(edit)));
    }
  }

  /**
   * @param {Message} message
   * @param {(report: object) => void} send
   */
  receive(message, send) {
    const { store } = this;
    const restarted = message.session !== this.message.session;
    const moved = !restarted && message.epoch !== this.message.epoch;
    this.message = message;
    this.#send = send;
    if (moved) this.#adoptPlace();
    const seq = Math.max(store.confirmed.seq, message.seq);
    store.confirmed = { fingerprint: message.fingerprint, seq };
    store.canUndo = message.canUndo;
    store.canRedo = message.canRedo;
    this.#saveUnsent();
    this.#writeAddress();
    if (restarted) {
      this.#reported = "";
      this.#report();
    }
    store.emit("change");
  }

  get #unsent() {
    return this.store.edits.filter((edit) => edit.seq > this.store.confirmed.seq);
  }

  get #place() {
    return { step: this.store.step, view: this.store.view };
  }

  #adoptPlace() {
    this.store.step = this.message.step;
    this.store.view = this.message.view;
    this.#reported = JSON.stringify(this.#place);
  }

  #saveUnsent() {
    remember(
      UNSENT,
      JSON.stringify({ fingerprint: this.message.fingerprint, edits: this.#unsent }),
    );
  }

  #writeAddress() {
    const embedding = location.search.match(/(?<=[?&])embed[^&]*/g) ?? [];
    const query = [this.message.query, ...embedding].filter(Boolean).join("&");
    history.replaceState(history.state, "", location.pathname + (query ? `?${query}` : ""));
  }

  /** @param {number} delay */
  #reportIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(), delay);
  }

  #report() {
    const edits = this.#unsent;
    const place = JSON.stringify(this.#place);
    if (!edits.length && place === this.#reported) return;
    this.#reported = place;
    const { session, epoch } = this.message;
    this.#send({
      session,
      epoch,
      ...this.#place,
      edits,
      sent: performance.timeOrigin + performance.now(),
    });
    if (!edits.length) return;
    this.#saveUnsent();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#unsent.length && this.#report(), RESEND_MS);
  }
}

/**
 * Holds, for this tab, the parameters that are too long for the address bar.
 * @param {{data: {keep?: string, want?: string}, setStateValue: Function}} component
 */
export function keeper({ data, setStateValue }) {
  if (data.keep) remember(KEPT, data.keep);
  if (data.want) setStateValue("kept", [data.want, sessionStorage.getItem(KEPT) ?? ""]);
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // Over the browser's quota. After a reload, the page says that the data was not kept.
    sessionStorage.removeItem(key);
  }
}
