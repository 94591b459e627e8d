/** What the shell has to say: refusals, what could not be kept, and what it is waiting for. */

/** @import {Action, Effect} from "../sync/types.js" */
/** @import {Shell} from "./shell.js" */
/** @import {Child} from "./vdom.js" */

import { button } from "./fields.js";
import { ownTab, watchDownloads } from "./frames.js";
import { openDataset } from "./gallery.js";
import { h } from "./vdom.js";

/**
 * @typedef {object} Notice
 * @property {string} words
 * @property {number} since
 * @property {[string, Action] | null} [offer] A button's label, and the action that it sends.
 * @property {() => Child} [more] Controls that need no Python.
 */

/** A notice stays at least this long, however quickly the user goes on. */
const READING_MS = 3000;
/** @type {[string, Action]} */
const PROJECT_FILE = [
  "Save a project file",
  { kind: "control", name: "Project file", value: null },
];
/** @type {Record<string, [string, [string, Action]]>} What was not saved, and the way to its file. */
const UNSAVED = {
  work: ["This work was", PROJECT_FILE],
  dataset: ["Your points were", PROJECT_FILE],
  lecture: ["Your lecture was", ["Save it as a file", { kind: "lecture", act: "save" }]],
  answers: [
    "Your answers were",
    ["Download my answers", { kind: "lesson", act: "hand_in", lesson: "", text: "" }],
  ],
};
/** @type {Record<string, string>} */
const RECORDS = { lecture: "a lecture", lessons: "some of your progress in the lessons" };

export class Notices {
  /** @type {Notice[]} */
  #shown = [];
  /** @type {Set<string>} */
  #mentioned = new Set();
  /**
   * A host's own. A fraction of null has no bar.
   * @type {{words: string, fraction?: number | null, more?: () => Child} | null}
   */
  status = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    shell.keeper.addEventListener("failure", (event) => {
      const what = /** @type {CustomEvent} */ (event).detail;
      const [subject, offer] = UNSAVED[what];
      const full = shell.keeper.failures.get(what) === "full";
      const reason = full
        ? "this browser's storage is full"
        : "this browser does not let the page store anything";
      // It stays until it is dismissed, and is then not said again.
      this.#once(
        what,
        `${subject} not saved, because ${reason}. Closing this tab would lose that.`,
        offer,
        full ? undefined : () => ownTab(shell),
      );
    });
    watchDownloads(shell);
  }

  /**
   * @param {string} words
   * @param {[string, Action] | null} [offer]
   * @param {() => Child} [more]
   */
  add(words, offer, since = performance.now(), more = undefined) {
    const others = this.#shown.filter((old) => old.words !== words);
    this.#shown = [...others, { words, offer, since, more }];
    queueMicrotask(() => this.shell.render());
  }

  /** @param {Effect} effect */
  apply(effect) {
    if (effect.kind === "notice") this.add(effect.words, effect.offer);
    if (effect.kind === "dismiss") this.dismissRead(0);
  }

  /** @param {string[]} unreadable */
  mention(unreadable) {
    for (const kind of unreadable.filter((each) => each in RECORDS)) {
      const words = `This browser holds ${RECORDS[kind]} that cannot be read, perhaps from a later release.`;
      this.#once(
        `unreadable ${kind}`,
        `${words} That is left as it is, and new work is kept beside it.`,
      );
    }
  }

  dismissRead(time = READING_MS) {
    this.#shown = this.#shown.filter(({ since }) => performance.now() - since < time);
  }

  view() {
    const { shell } = this;
    const { connection, host, state } = shell;
    const silent = connection.attempts > 1 &&
      host.silence && { words: host.silence, fraction: null };
    const part = connection.actions.find(({ kind }) => kind === "file_part");
    const file = shell.pending({ kind: "file" });
    const sending = part?.at &&
      file && { words: "Sending the file", fraction: part.at / file.size };
    const status = this.status ?? (silent || sending || state.progress);
    const notice = (/** @type {Notice} */ shown) => {
      const dismiss = () => {
        this.#shown = this.#shown.filter((other) => other !== shown);
        shell.render();
      };
      const [label, action] = shown.offer ?? [];
      const take = (/** @type {Action} */ { kind, id, ...rest }) => {
        if (shown.since !== Infinity) dismiss();
        return kind === "open" ? openDataset(shell, id) : shell.act({ kind, ...rest });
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
      h("div", { role: "alert" }, this.#shown.map(notice)),
      h(
        "div",
        { role: "status" },
        status &&
          h(
            "div.bl-status",
            {},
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

  /**
   * @param {string} key
   * @param {string} words
   * @param {[string, Action]} [offer]
   * @param {() => Child} [more]
   */
  #once(key, words, offer, more) {
    if (!this.#mentioned.has(key)) this.add(words, offer, Infinity, more);
    this.#mentioned.add(key);
  }
}
