/**
 * The browser's half of player/hosts/playground.py: the player, with menus and folded settings.
 *
 * A host puts `root` on its page, carries each report to Python, and gives each answer to `receive`.
 * Only one report is on its way at a time, so whatever happens meanwhile costs one more training.
 * The host's style sheet sets the colours, the font and the height, as hosts/export.html does.
 */

/** @import {Edit, View} from "../../types.js" */

import { el } from "../../dom.js";
import { Player } from "../../player.js";
import { Store } from "../../store.js";
import { unpack } from "../../unpack.js";
import { Form } from "./form.js";

/** @typedef {{step: number, view: number}} Moves How often Python itself has set each. */

/**
 * @typedef {object} Report
 * @property {number | null} step
 * @property {View} view
 * @property {Moves} moves As last heard.
 * @property {(Edit & {seq: number})[]} edits Those not yet confirmed.
 */

/**
 * @typedef {object} Message
 * @property {number} seq The last edit applied.
 * @property {Moves} moves
 * @property {number | null} step
 * @property {View} view
 * @property {string} fingerprint Of the data.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string[]} notices
 * @property {{query: string, whole: boolean} | null} link
 * @property {import("./form.js").Group[]} groups
 */

const REST_MS = 120;

export class Playground {
  #form = new Form((name, value) => this.edit({ kind: "control", name, value }));
  #notices = el("div", { role: "alert" });
  #noticed = "";
  /** A host may add its own parts to the top row, to the settings, and above them. */
  top = el("div", { class: "bl-top" }, this.#form.atHand);
  settings = el("div", { class: "bl-settings" }, this.#form.folded);
  aside = el("div", { class: "bl-aside" }, this.settings);
  /** It has `aria-busy` while anything is on its way, in either direction. */
  root = el("div", { class: "bl-live", "data-testid": "playground" }, this.top, this.aside);
  /** From this width on, the settings stand beside the player. Below it, a button shows them. */
  roomy = 1100;
  #asked = false;
  #due = false;
  #timer = 0;
  #unshown = 0;
  #shown = Promise.resolve();
  #reportedPlace = "";

  /**
   * @param {Message} message The latest, which must then be given to `receive` with its scene.
   * @param {(report: Report) => void} send
   * @param {boolean} newcomer Whether to offer the tour.
   */
  constructor(message, send, newcomer = false) {
    this.message = message;
    this.send = send;
    const store = (this.store = new Store(message.view, true));
    Object.assign(store, { step: message.step, newcomer });
    this.#reportedPlace = this.#place;
    this.player = new Player(store, "playground");
    this.root.append(this.player.root, this.#notices);

    const toggle = el("button", { type: "button", class: "bl-unfold" }, "Settings");
    const unfold = (/** @type {boolean} */ open) => {
      toggle.setAttribute("aria-expanded", String(open));
      this.root.toggleAttribute("data-unfolded", open);
    };
    toggle.onclick = () => unfold(!this.root.hasAttribute("data-unfolded"));
    this.root.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.root.hasAttribute("data-unfolded")) return;
      unfold(false);
      toggle.focus();
    });
    unfold(false);
    this.top.append(toggle);
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.root);

    for (const event of ["edit", "drag"]) store.addEventListener(event, () => this.report());
    store.addEventListener("rest", () => {
      if (this.#place === this.#reportedPlace) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.report(), REST_MS);
      this.#announce();
    });
  }

  /** What Python has yet to hear, or may not have. @returns {Report} */
  get news() {
    const { step, view, edits } = this.store;
    const { seq, moves } = this.message;
    return { step, view, moves, edits: edits.filter((edit) => edit.seq > seq) };
  }

  /** @param {{kind: string} & Record<string, unknown>} edit A host may have kinds of its own. */
  edit(edit) {
    this.store.edit(/** @type {Edit} */ (edit));
  }

  report() {
    clearTimeout(this.#timer);
    [this.#timer, this.#due] = [0, this.#asked];
    if (!this.#asked) {
      [this.#asked, this.#reportedPlace] = [true, this.#place];
      this.send(this.news);
    }
    this.#announce();
  }

  /**
   * Every report needs an answer, and Python may also send one unasked.
   * @param {Message} message
   * @param {Uint8Array<ArrayBuffer> | null} [packed] The scene, unless it is the same as the last.
   * @returns {Promise<void>} Once it is on show.
   */
  receive(message, packed) {
    const unpacking = packed && unpack(packed);
    const show = async () => {
      try {
        this.#show(message, await unpacking);
      } finally {
        [this.#asked, this.#unshown] = [false, this.#unshown - 1];
        if (this.#due) this.report();
        this.#announce();
      }
    };
    this.#unshown++;
    this.#announce();
    return (this.#shown = this.#shown.then(show, show));
  }

  /** @param {string[]} notices They float over the foot of the playground until dismissed. */
  notify(notices) {
    const dismiss = el("button", { type: "button", click: () => this.notify([]) }, "Dismiss");
    const texts = el("div", {}, ...notices.map((notice) => el("p", {}, notice)));
    const box = el("div", { class: "bl-notices" }, texts, dismiss);
    this.#notices.replaceChildren(notices.length ? box : "");
  }

  /**
   * @param {Message} message
   * @param {import("../../types.js").Scene | null | undefined} scene
   */
  #show(message, scene) {
    const { store } = this;
    const { seq, moves, fingerprint, canUndo, canRedo, notices } = message;
    if (moves.step !== this.message.moves.step) store.step = message.step;
    if (moves.view !== this.message.moves.view) store.view = message.view;
    this.message = message;
    // Another view of the same playground may have made edits too.
    store.seq = Math.max(store.seq, seq);
    Object.assign(store, { confirmed: { fingerprint, seq }, canUndo, canRedo });
    this.#fit();
    const waiting = this.news.edits.map((edit) => /** @type {any} */ (edit).name);
    this.#form.show(message.groups, waiting);
    if (this.#noticed !== (this.#noticed = JSON.stringify([seq, notices]))) this.notify(notices);
    if (scene) this.player.show(scene);
    store.emit("change");
  }

  #fit() {
    this.root.toggleAttribute("data-roomy", this.root.offsetWidth >= this.roomy);
  }

  get #place() {
    return JSON.stringify([this.store.step, this.store.view]);
  }

  #announce() {
    this.root.setAttribute(
      "aria-busy",
      String(Boolean(this.#asked || this.#timer || this.#unshown)),
    );
  }
}
