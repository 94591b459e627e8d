/** What the shell has to say: refusals, what could not be kept, and what it is waiting for. */

/** @import {Action, Effect, Numbered} from "../sync/types.js" */
/** @import {Shell} from "./shell.js" */
/** @import {Child} from "../vdom.js" */

import { button } from "./fields.js";
import { newTabLink, watchDownloads } from "./frames.js";
import { openDataset } from "./own-data.js";
import { h } from "../vdom.js";

/**
 * @typedef {object} Notice
 * @property {string} words
 * @property {number} since
 * @property {[string, Action] | null} [offer] A button's label, and the action that it sends.
 * @property {() => Child} [more] Controls that need no Python.
 * @property {Numbered} [refused] The action that it refuses.
 * @property {string} [unsaved] The kind of thing that it says is not stored.
 */

/** A notice stays at least this long, however quickly the user goes on. */
const READING_MS = 3000;
/** @type {[string, Action]} */
const PROJECT_FILE = ["Save a project file", { kind: "save_project" }];
/** @type {Record<string, [string, [string, Action]]>} What was not saved, and the way to its file. */
const UNSAVED = {
  work: ["This work was", PROJECT_FILE],
  dataset: ["Your points were", PROJECT_FILE],
  lecture: ["Your lecture was", ["Save it as a file", { kind: "save_lecture" }]],
  answers: ["Your answers were", ["Download my answers", { kind: "hand_in" }]],
};
/** @type {Record<string, string>} */
const RECORDS = { lecture: "a lecture", lessons: "some of your progress in the lessons" };

/** @type {(action: Action) => string} What an action sets, so that a later one can put it right. */
const subjectOf = (action) =>
  action.kind === "control" ? `control ${action.name}` : (action.key ?? action.kind);

export class Notices {
  /** @type {Notice[]} */
  #shown = [];
  /** @type {Set<string>} */
  #mentioned = new Set();
  /** @type {Set<string>} The kinds of unsaved thing whose warning has been dismissed. */
  #dismissed = new Set();
  /**
   * Set by the adapter. A fraction of null has no bar.
   * @type {{words: string, fraction?: number | null, more?: () => Child} | null}
   */
  status = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    for (const what of shell.keeper.unsaved.lost) {
      if (!(what in UNSAVED)) continue;
      const words = `${UNSAVED[what][0]} not saved before the reload, because this browser had no room.`;
      this.add(`${words} The latest changes are lost.`, null, Infinity);
    }
    watchDownloads(shell);
  }

  /**
   * @param {string} words
   * @param {[string, Action] | null} [offer]
   * @param {() => Child} [more]
   */
  add(words, offer, since = performance.now(), more = undefined) {
    this.#show({ words, offer, since, more });
    queueMicrotask(() => this.shell.render());
  }

  /**
   * A refusal goes as soon as its control has been set again, or once it has been read and the user
   * has gone on to something else.
   * @param {Effect[]} effects
   * @param {Numbered[]} answered The actions that Python has just applied or refused.
   */
  take(effects, answered) {
    for (const effect of effects) {
      if (effect.kind === "dismiss") this.dismissRead(0);
      if (effect.kind !== "notice") continue;
      const { words, offer } = effect;
      const refused = answered.find(({ seq }) => seq === effect.refused);
      this.#show({ words, offer, since: performance.now(), refused });
    }
    const wentOn = answered.some(({ kind }) => !["seek", "view", "stored"].includes(kind));
    this.#shown = this.#shown.filter(({ refused, since }) => {
      if (!refused) return true;
      const later = answered.filter(({ seq }) => seq > refused.seq);
      if (later.some((action) => subjectOf(action) === subjectOf(refused))) return false;
      return !wentOn || performance.now() - since < READING_MS;
    });
  }

  /** The notices on show. The warnings of what is not stored last for as long as that is true. */
  get all() {
    const { failures } = this.shell.keeper;
    for (const what of this.#dismissed) if (!failures.has(what)) this.#dismissed.delete(what);
    /** @type {Notice[]} */
    const warnings = [];
    for (const [what, failure] of failures) {
      if (!(what in UNSAVED) || this.#dismissed.has(what)) continue;
      const [subject, offer] = UNSAVED[what];
      const full = failure === "full";
      const reason = full
        ? "this browser's storage is full"
        : "this browser does not let the page store anything";
      const words = `${subject} not saved, because ${reason}. Closing this tab would lose that.`;
      const more = full ? undefined : () => newTabLink(this.shell);
      warnings.push({ words, offer, since: Infinity, more, unsaved: what });
    }
    return [...warnings, ...this.#shown];
  }

  /** @param {string[]} unreadable */
  mention(unreadable) {
    for (const kind of unreadable.filter((each) => each in RECORDS)) {
      const words = `This browser holds ${RECORDS[kind]} that cannot be read, perhaps from a later release.`;
      const kept = "That is left as it is, and new work is kept beside it.";
      if (!this.#mentioned.has(kind)) this.add(`${words} ${kept}`, null, Infinity);
      this.#mentioned.add(kind);
    }
  }

  dismissRead(time = READING_MS) {
    this.#shown = this.#shown.filter(({ since }) => performance.now() - since < time);
  }

  view() {
    const { shell } = this;
    const { connection, adapter, state } = shell;
    const silent = connection.attempts > 1 &&
      adapter.silence && { words: adapter.silence, fraction: null };
    const part = connection.actions.find((action) => action.kind === "file_part");
    const file = shell.pending({ kind: "file" });
    const sending = part?.at &&
      file && { words: "Sending the file", fraction: part.at / file.size };
    const status = this.status ?? (silent || sending || state.progress);
    const isNext = !connection.known && shell.pending({ kind: "start_here" });
    const notice = (/** @type {Notice} */ shown) => {
      const dismiss = () => {
        this.#shown = this.#shown.filter((other) => other !== shown);
        if (shown.unsaved) this.#dismissed.add(shown.unsaved);
        shell.render();
      };
      const [label, action] = shown.offer ?? [];
      const take = (/** @type {Action} */ offered) => {
        if (shown.since !== Infinity) dismiss();
        // Only the browser has the points of a dataset that is offered.
        return offered.kind === "open" ? openDataset(shell, offered.id) : shell.act(offered);
      };
      return h(
        "div.bl-notice",
        { key: shown.words },
        h("p", {}, shown.words),
        action && button(label, () => take(action)),
        shown.more?.(),
        button("Dismiss", dismiss),
      );
    };
    return h(
      "div.bl-notices",
      {},
      h("div", { role: "alert" }, this.all.map(notice)),
      h(
        "div",
        { role: "status" },
        status &&
          h(
            "div.bl-status",
            {},
            isNext && status.fraction !== null && h("b", {}, "Start here opens in a moment. "),
            status.words,
            this.status?.more?.(),
            status.fraction !== null &&
              h("progress", {
                key: Boolean(status.fraction), // A bar that has had a value keeps it.
                "aria-label": "Progress",
                ...(status.fraction && { value: status.fraction }),
              }),
          ),
      ),
    );
  }

  /** @param {Notice} notice It takes the place of one with the same words. */
  #show(notice) {
    this.#shown = [...this.#shown.filter(({ words }) => words !== notice.words), notice];
  }
}
