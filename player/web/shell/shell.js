/**
 * The shell: the bar, the player and all around them, the same for every host.
 *
 * It draws the state that Python sends, with the user's unconfirmed actions laid over it. A host puts
 * `root` on its page and carries messages. Its style sheet sets the colours, the font and the height.
 */

/** @import {Menu} from "../controls/menu.js" */
/** @import {Action, Adapter, Effect, Numbered} from "../sync/types.js" */
/** @import {Scene} from "../types.js" */
/** @import {State} from "./types.js" */

import { el, listenWeakly } from "../dom.js";
import { Store } from "../store.js";
import { Address } from "../sync/address.js";
import { Connection } from "../sync/connection.js";
import { Keeper } from "../sync/keeper.js";
import { isPhone, layoutFor } from "../views/layout.js";
import { Player } from "../views/player.js";
import { bar, extras, visitLine } from "./bar.js";
import { download, takeFiles } from "./files.js";
import { drawJudging } from "./judging.js";
import { lecturesPage } from "./lectures.js";
import { lessonBar, lessonsPage } from "./lessons.js";
import { newRowsLine } from "./new-rows.js";
import { Notices } from "./notices.js";
import { Present } from "./present.js";
import { Recent } from "./recent.js";
import { followHistory, glossary, inChapter, isNewcomer, opened } from "./start-here.js";
import { startButton, startFooter, startHeading } from "./start-here.js";
import { groupsLine, importer, tableDoubts, tableLine } from "./table.js";
import { tables } from "./tables.js";
import { commitTyping, h, patch } from "../vdom.js";

/** Python follows the player while its steps are at least this far apart. */
const SLOW_STEP_MS = 400;

/** Fires "render" whenever it has been drawn. */
export class Shell extends EventTarget {
  root = el("div", { class: "bl-shell bl-ui", "data-testid": "playground", "aria-busy": true });
  /** For the Data page to place. */
  importer = el("div", { class: "bl-importer bl-ui" });
  chooser = el("input", { type: "file", hidden: true });
  store = new Store(/** @type {any} */ ({}));
  state = /** @type {State} */ ({});
  /** @type {Player | undefined} One that the host has put on a page of its own. */
  placed;
  /** @type {Map<string, Menu>} By their names: see menus.js. */
  menus = new Map();
  /** @type {Record<string, any>} What parts of the shell remember between two drawings. */
  local = {};
  /** @type {Map<string, {text: string, typedOver: string}>} Texts too long to save: see text.js. */
  drafts = new Map();
  /** Whether the user has done more than look, since the page was loaded. */
  hasActed = false;
  /** The selector of what is to have the focus, once the actions on their way are answered. */
  focusOn = "";
  #bar = el("div", { class: "bl-top" });
  /** @type {Map<string, Player>} */
  #players = new Map();
  #recent = new Recent();
  #toPlay = false;
  #rendering = false;

  /** @param {Adapter} adapter */
  constructor(adapter) {
    super();
    const { root, store } = this;
    this.adapter = adapter;
    const keeper = (this.keeper = new Keeper(root, adapter.lab));
    this.connection = new Connection(adapter, keeper, store, (parts, effects, answered) =>
      this.#show(/** @type {State} */ (parts), effects, answered),
    );
    this.address = adapter.pagesIn && new Address(store, keeper.tab, adapter.pagesIn);
    this.notices = new Notices(this);
    this.present = new Present(this);
    takeFiles(this);
    followHistory(this);
    for (const source of [this.connection, keeper, this.address])
      source?.addEventListener("change", () => this.render());
    listenWeakly(root, window, "pagehide", () => {
      commitTyping();
      this.connection.save(true);
    });
    listenWeakly(root, window, "resize", () => this.render());
    let lastStepAt = 0;
    store.addEventListener("step", () => {
      const slow = -lastStepAt + (lastStepAt = performance.now()) > SLOW_STEP_MS;
      if (this.state.follows && slow) this.connection.tellStep();
      if (this.state.follows || this.menus.get("Share")?.isOpen) this.render();
    });
  }

  /** The player on the page, if there is one. */
  get player() {
    const { scene } = this.state;
    return scene
      ? this.playerFor(scene.kind)
      : this.placed?.root.isConnected
        ? this.placed
        : undefined;
  }

  /** @param {Action} action */
  act(action) {
    this.hasActed = true;
    this.notices.dismissRead();
    this.connection.act(action);
  }

  /**
   * A control's new value. A setting that was just on show gets its picture back without waiting.
   * @param {string} name
   * @param {unknown} value Null presses a button.
   */
  change(name, value, replaces = true) {
    const seen = this.connection.busy ? undefined : this.#recent.find(name, value);
    this.act({ kind: "control", name, value, ...(replaces && { key: name }) });
    if (seen) this.player?.show(seen);
  }

  /**
   * The last action of some kind that Python has yet to answer.
   * @template {Action["kind"]} Kind
   * @param {{kind: Kind} & Partial<Extract<Action, {kind: NoInfer<Kind>}>>} like
   * @returns {Extract<Action, {kind: Kind}> | undefined}
   */
  pending(like) {
    const wanted = Object.entries(like);
    const matches = (/** @type {any} */ action) => wanted.every(([k, v]) => action[k] === v);
    return /** @type {any} */ (this.connection.actions.findLast(matches));
  }

  /**
   * The player for a kind of scene. It outlives its place on the page, and so never flashes blank.
   * @param {Scene["kind"]} kind
   */
  playerFor(kind) {
    const player = this.#players.get(kind) ?? new Player(this.store, kind);
    this.#players.set(kind, player);
    return player;
  }

  render() {
    // Removing a field that has the focus fires its "change", whose action would come back here.
    if (this.#rendering) return queueMicrotask(() => this.render());
    this.#rendering = true;
    try {
      this.#draw();
    } finally {
      this.#rendering = false;
    }
    this.dispatchEvent(new Event("render"));
  }

  #showTop() {
    const scrolledPast = this.root.getBoundingClientRect().top < 0;
    if (scrolledPast && this.player?.root.hasAttribute("data-phone")) this.root.scrollIntoView();
  }

  #draw() {
    const { state, store, connection, root, present } = this;
    if (store.edits !== connection.actions) {
      store.edits = /** @type {any} */ (connection.actions);
      store.emit("change");
    }
    const player = state.scene && this.player;
    const small = isPhone(layoutFor("playground", innerWidth, window));
    const phone = small && state.page === "playground" && player;
    const offersOnStage = phone && isNewcomer(this);
    root.dataset.page = state.page ?? "";
    const busy = connection.busy || this.keeper.busy || this.address?.behind;
    root.setAttribute("aria-busy", String(Boolean(busy)));
    if (state.page) {
      // On a phone the picture comes first, with only news above it, and the bar is further down.
      if (phone && this.#bar.parentNode !== player.slot) player.slot.append(this.#bar);
      const lines = phone
        ? [tableLine(this, false), groupsLine(this)]
        : [visitLine(this), tableLine(this), groupsLine(this), newRowsLine(this)];
      patch(
        this.#bar,
        bar(this, !(offersOnStage || state.start)),
        glossary(this),
        extras(this),
        lines,
      );
      if (player?.side) drawJudging(this, player.side);
      if (state.page === "data") patch(this.importer, importer(this));
    }
    patch(
      root,
      state.page && [
        h(
          "div.bl-screen",
          {
            "data-chapter": inChapter(this) && "",
            "data-arrived": Boolean(state.start?.glossary) && "",
          },
          present.view(),
          startHeading(this),
          offersOnStage && startButton(this),
          phone
            ? [visitLine(this), tableDoubts(this), newRowsLine(this)]
            : !inChapter(this) && this.#bar,
          lessonBar(this),
          player?.root,
          startFooter(this),
        ),
        tables(this),
        lessonsPage(this),
        lecturesPage(this),
      ],
      this.notices.view(),
      this.chooser,
    );
  }

  /**
   * @param {State} next
   * @param {Effect[]} effects
   * @param {Numbered[]} answered
   */
  #show(next, effects, answered) {
    const { store, state: last } = this;
    const { scene, packed, tables, newRows, goal, table, columns } = last;
    const slowParts = { scene, packed, tables, newRows, goal, table, columns };
    const waiting = next.progress && next.page === last.page;
    const state = (this.state = waiting ? { ...slowParts, ...next } : next);
    Object.assign(store, state.history, { edits: this.connection.actions });
    if (state.page !== last.page) {
      for (const menu of this.menus.values()) menu.close();
      this.local = {};
    }
    // An answer from before Back was pressed must not turn the address to the page that was left.
    const page = this.pending({ kind: "page" })?.page ?? state.page;
    if (state.link) this.address?.set({ ...state.link, ...opened(this) }, page);
    for (const effect of effects) {
      if (effect.kind === "download") download(this, effect);
      if (effect.kind === "look") this.playerFor("playground").tools.choose("look");
      this.#toPlay = effect.kind === "play" || (this.#toPlay && effect.kind !== "seek");
    }
    this.notices.take(effects, answered);
    this.notices.mention(state.unreadable);
    this.render();
    // On a phone these are told above the stage, and the user may have scrolled far from there.
    const news = (/** @type {State} */ { table, newRows, visit, lesson }) =>
      [table?.name, table?.error, newRows?.name, newRows?.error, visit, lesson?.name].join();
    if (news(state) !== news(last)) this.#showTop();
    store.emit("change"); // Showing a new scene takes this in, and spares the next frame.
    if (next.scene && this.player) {
      if (this.player.scene !== next.scene || this.#toPlay)
        this.player.show(next.scene, this.#toPlay);
      this.#toPlay = false;
      if (!this.connection.actions.length) this.#recent.remember(state);
    }
    if (this.focusOn && answered.length && !this.connection.behind) {
      const target = /** @type {HTMLElement | null} */ (this.root.querySelector(this.focusOn));
      target?.focus({ preventScroll: true });
      this.root.querySelector(".bl-start")?.scrollIntoView({ block: "nearest" });
      this.focusOn = "";
    }
  }
}
