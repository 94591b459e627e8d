/**
 * Sends numbered actions until Python confirms them, and turns its answers into the next state.
 *
 * One request is on its way at a time, so whatever happens meanwhile costs one more training. Python
 * may forget the tab at any moment. Its answer then says so, and the next request brings everything.
 */

/** @import {Store} from "../store.js" */
/** @import {Keeper} from "./keeper.js" */
/** @import {Action, Adapter, Answer, Effect, Numbered} from "./types.js" */

import { unpack } from "../unpack.js";
import { LONGEST_MESSAGE, Pieces, asText } from "./pieces.js";
import { holdsWork, openingLink } from "./tab.js";

/** @typedef {Record<string, any>} Parts */

/** A change of step or view waits this long for the next. */
const REST_MS = 120;
const [RESEND_MS, SLOWEST_RESEND_MS] = [1500, 12_000];
/** A long request is given time to travel at this many characters a millisecond, on top of that. */
const SLOWEST_UPLOAD = 50;
/** A longer action, such as opening a large dataset, would crowd the record out of storage. */
const LONGEST_STORED = 500_000;
/** An answer this large is acknowledged at once, so that Python does not send it again. */
const BULKY = 100_000;
const REVISIONS_KEPT = 6;

/** @type {(action: Action) => boolean} */
const isPlace = ({ kind }) => kind === "seek" || kind === "view";

/** @type {WeakMap<Action, number>} */
const lengths = new WeakMap();

/** @param {Action} action */
function lengthOf(action) {
  const length = lengths.get(action) ?? asText(action).length;
  lengths.set(action, length);
  return length;
}

/** Fires "change" when its actions, or whether Python answers, may have changed. */
export class Connection extends EventTarget {
  /** @type {Numbered[]} Those whose result is not yet on show. */
  actions = [];
  /** Whether the session that last answered has the tab's work. */
  known = false;
  /** How often the request on its way has been sent again. */
  attempts = 0;
  #tab = Math.random().toString(36).slice(2);
  #seq = 0;
  #sent = 0;
  #confirmed = 0;
  #requests = 0;
  /** @type {{number: number, hello: boolean} | null} */
  #awaited = null;
  /** @type {Pieces | null} Of a long request that is on its way. */
  #pieces = null;
  #due = false;
  #closed = false;
  #restTimer = 0;
  #resendTimer = 0;
  /** The session, revision and parts of the answer on show. */
  #shown = { session: "", revision: 0, parts: /** @type {Parts} */ ({}) };
  /** @type {Map<number, Parts>} */
  #revisions = new Map();
  #receiving = Promise.resolve();
  #unshown = 0;
  /** @type {number | null} The step that Python has, or is being sent. */
  #step = null;

  /**
   * @param {Adapter} adapter
   * @param {Keeper} keeper
   * @param {Store} store
   * @param {(parts: Parts, effects: Effect[], answered: Numbered[]) => void} show
   */
  constructor(adapter, keeper, store, show) {
    super();
    /** @type {Adapter} */
    this.adapter = adapter;
    this.keeper = keeper;
    this.store = store;
    this.show = show;
    for (const action of keeper.tab.saved?.actions ?? []) this.#enqueue(action);
    store.send = (action) => this.act(action);
    store.addEventListener("rest", () => this.tellStep());
    store.addEventListener("drag", () => this.flush());
    keeper.report = (action) => this.act(action);
  }

  get busy() {
    return Boolean(!this.known || this.#awaited || this.#restTimer || this.#unshown);
  }

  /** Whether the state on show lacks something that the user has done, besides a change of step. */
  get behind() {
    return this.#unconfirmed.some(({ kind }) => kind !== "seek");
  }

  /** Whether the user has done something since the request on its way was sent. */
  get outdated() {
    return this.actions.some((action) => action.seq > this.#sent && !isPlace(action));
  }

  /** @param {Action} action */
  act(action) {
    if (!isPlace(action)) this.#noteStep();
    this.#enqueue(action);
    this.save();
    if (isPlace(action)) this.#flushSoon();
    else this.flush();
  }

  /** Playing needs no Python, so it hears of the step only at rest and before another action. */
  tellStep() {
    if (this.#noteStep()) this.#flushSoon();
  }

  /** Store the actions that a reload would otherwise lose. */
  save(leaving = false) {
    if (this.#closed) return;
    if (leaving) this.#noteStep();
    // A file on its way in could crowd everything else out, and is still on the disk. What
    // other tabs have stored is read afresh.
    const actions = this.#unconfirmed.filter(
      ({ kind }) => !/^(file|stored|rename_dataset)/.test(kind),
    );
    // Those after one that is too long go with it, since they were meant for its data.
    const tooLong = actions.findIndex((action) => lengthOf(action) > LONGEST_STORED);
    if (tooLong >= 0) actions.length = tooLong;
    this.keeper.tab.save({ actions }, leaving);
  }

  /** Send a request now, or as soon as the one on its way has been answered. */
  flush() {
    clearTimeout(this.#restTimer);
    [this.#restTimer, this.#due] = [0, Boolean(this.#awaited)];
    if (!this.#awaited) this.#request(false);
    this.#changed();
  }

  /**
   * The request on its way, if there is one, will not be answered.
   * @param {boolean} [undo] Whether it was to blame, so that its actions must go.
   */
  resend(undo = false) {
    if (undo) {
      this.actions = this.actions.filter((action) => action.seq > this.#sent);
      this.#pieces = null;
    }
    this.#awaited = null;
    this.#request(true);
    this.#changed();
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {boolean} [remembered] Whether it only stands in, from before a reload.
   */
  receive(bytes, remembered = false) {
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    /** @type {Answer} */
    const answer = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
    const packed = bytes.subarray(4 + length);
    const unpacking = packed.length ? unpack(packed) : null;
    const take = async () => {
      try {
        if (unpacking) Object.assign(answer.changed, { scene: await unpacking, packed });
        this.#take(answer, length > BULKY, remembered);
      } finally {
        this.#unshown--;
        this.#changed();
      }
    };
    this.#unshown++;
    return (this.#receiving = this.#receiving.then(take, take));
  }

  /**
   * @param {Answer} answer
   * @param {boolean} bulky
   * @param {boolean} remembered
   */
  #take(answer, bulky, remembered) {
    const { session, revision, heard } = answer;
    const same = session === this.#shown.session;
    if (same && revision <= this.#shown.revision) return; // A host may hand over one answer twice.
    const awaited = this.#awaited;
    const ours = heard?.[0] === this.#tab && heard[1] >= (awaited?.number ?? Infinity);
    this.known = this.#tab in answer.confirmed;
    if (ours || !(this.known || awaited?.hello)) {
      clearTimeout(this.#resendTimer);
      [this.#awaited, this.attempts] = [null, 0];
      if (!(ours && this.#pieces?.advance(session))) this.#pieces = null;
    }
    const base = answer.base ? same && this.#revisions.get(answer.base) : {};
    // What a session made from the query alone is no match for the work that the tab has.
    const hasMore = () => this.keeper.tab.saved || holdsWork(openingLink());
    const counts = this.known || remembered || this.adapter.lab || !hasMore();
    const usable = base && counts && (answer.base || answer.changed.page);
    if (!base) this.#shown.revision = 0;
    const fresh = answer.effects.filter(([since]) => !same || since > this.#shown.revision);
    const effects = fresh.map(([, effect]) => effect).filter((e) => ours || e.kind !== "download");
    try {
      if (usable) this.#accept(answer, base, effects);
    } finally {
      const more = this.#pieces || (this.#unconfirmed.length > 0 && !this.#restTimer);
      const acknowledge = bulky || effects.some(({ kind }) => kind === "download");
      const asks = !this.known || !base || this.#shown.parts.progress || acknowledge;
      if (!this.#awaited && (asks || more || this.#due)) this.flush();
    }
  }

  /**
   * @param {Answer} answer
   * @param {Parts} base
   * @param {Effect[]} effects
   */
  #accept({ session, revision, changed, removed, confirmed }, base, effects) {
    const parts = { ...base, ...changed };
    for (const name of removed) delete parts[name];
    if (!parts.scene) delete parts.packed;
    const first = !this.#shown.session;
    if (session !== this.#shown.session) this.#revisions.clear();
    this.#revisions.set(revision, parts);
    for (const old of this.#revisions.keys()) {
      if (old <= revision - REVISIONS_KEPT && this.#revisions.get(old) !== base)
        this.#revisions.delete(old);
    }
    this.#shown = { session, revision, parts };
    const answered = this.#unconfirmed.filter(({ seq }) => seq <= confirmed[this.#tab]);
    this.#confirmed = confirmed[this.#tab] ?? this.#confirmed;
    // Until its run has come, a stroke that Python has is still drawn over the old scene.
    const held = (/** @type {Numbered} */ { kind }) => parts.progress && kind !== "file_part";
    this.actions = this.actions.filter((action) => action.seq > this.#confirmed || held(action));

    const { store, keeper } = this;
    const waiting = this.#unconfirmed;
    const views = waiting.flatMap((action) => (action.kind === "view" ? [action.values] : []));
    const view = Object.assign({}, parts.view, ...views);
    if (JSON.stringify(view) !== JSON.stringify(store.view)) store.view = view;
    if (first) {
      const { step } = waiting.findLast((action) => action.kind === "seek") ?? parts;
      store.step = this.#step = step;
    }
    for (const effect of effects) {
      keeper.apply(effect);
      if (effect.kind !== "seek") continue;
      store.emit("pause");
      store.step = this.#step = effect.step;
      this.actions = this.actions.filter(({ kind, seq }) => kind !== "seek" || seq <= this.#sent);
    }
    if (this.known) keeper.tab.earlier = [];
    if (this.known || this.adapter.lab || !keeper.tab.saved) keeper.tab.keep(parts);
    this.show(parts, effects, answered);
    this.save();
  }

  get #unconfirmed() {
    return this.actions.filter((action) => action.seq > this.#confirmed);
  }

  #noteStep() {
    if (!this.#shown.session || this.#step === this.store.step) return false;
    this.#enqueue({ kind: "seek", step: (this.#step = this.store.step) });
    return true;
  }

  /** @param {Action} action One with a `key` replaces an unsent one just before it with the same. */
  #enqueue(action) {
    const keyOf = (/** @type {Action} */ each) => (isPlace(each) ? each.kind : each.key);
    const key = keyOf(action);
    const before = this.actions.findLast((other) => keyOf(other) === key || !isPlace(other));
    // A step or a view must stay after any other action, which may reset it.
    const replaces = key && before && keyOf(before) === key && before.seq > this.#sent;
    const rest = this.actions.filter((other) => !replaces || other !== before);
    const joins = replaces && action.kind === "view" && before.kind === "view";
    const whole = joins ? { ...action, values: { ...before.values, ...action.values } } : action;
    this.actions = [...rest, { ...whole, seq: ++this.#seq }];
  }

  #flushSoon() {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.flush(), REST_MS);
    this.#changed();
  }

  /** @param {boolean} again */
  async #request(again) {
    const [number, hello] = [++this.#requests, !this.known];
    this.#awaited ??= { number, hello };
    this.#due = false;
    if (hello) await this.keeper.loaded;
    const { content, length } = this.#content(hello);
    const { session, revision: seen, parts } = this.#shown;
    this.adapter.send(
      { tab: this.#tab, number, session, seen, page: parts.page, ...content },
      again,
    );

    clearTimeout(this.#resendTimer);
    if (!this.adapter.silence) return;
    const wait = Math.min(RESEND_MS * 2 ** this.attempts, SLOWEST_RESEND_MS);
    const resend = () => {
      this.attempts++;
      this.#request(true);
      this.#changed();
    };
    this.#resendTimer = setTimeout(resend, wait + Math.floor(length / SLOWEST_UPLOAD));
  }

  /**
   * What the next request is to carry, which is never more than a host takes in one message.
   * @param {boolean} hello
   */
  #content(hello) {
    if (!this.#pieces) {
      const actions = [];
      let room = LONGEST_MESSAGE;
      for (const action of this.#unconfirmed) {
        room -= lengthOf(action);
        if (room < 0 && actions.length) break;
        actions.push(action);
      }
      this.#sent = Math.max(this.#sent, actions.at(-1)?.seq ?? 0);
      const kept = hello && { hello: { ...this.keeper.everything(), seq: this.#confirmed } };
      const content = { actions, ...kept };
      const text = asText(content);
      if (text.length <= LONGEST_MESSAGE) return { content, length: text.length };
      this.#pieces = new Pieces(text);
    }
    const piece = this.#pieces.current;
    return { content: { actions: [], piece }, length: piece.text.length };
  }

  /** Stop for good. Unconfirmed actions stay in storage, but are no longer shown as done. */
  close() {
    for (const timer of [this.#restTimer, this.#resendTimer]) clearTimeout(timer);
    this.adapter = { send() {} };
    this.actions = [];
    this.#closed = true;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
