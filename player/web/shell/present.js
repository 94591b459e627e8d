/**
 * Present: the picture, the curve and the stop's words fill the screen, from one page to the next.
 * In a lecture, a clicker walks through each stop's steps and on to the next stop.
 */

/** @import {Shell} from "./shell.js" */

import { closeMenu, openMenu } from "../controls/menu.js";
import { listenWeakly } from "../dom.js";
import { button } from "./fields.js";
import { h } from "../vdom.js";

const LAPTOP = { width: 1280, height: 720 };
/** @type {Record<string, 1 | -1>} Clickers send one pair or the other. */
const CLICKS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
/** @type {Record<string, string>} For the pages that show more than one model. */
const TITLES = { compare: "Compared runs", two_classes: "Two classes", overfitting: "Overfitting" };
const TYPING = "input:is([type=text], :not([type], [readonly], [role])), textarea, canvas";

export class Present {
  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    const { root } = shell;
    let tabbed = false;
    listenWeakly(root, document, "pointerdown", () => (tabbed = false), { capture: true });
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      tabbed ||= event.key === "Tab";
      if (this.on) this.#key(event, tabbed);
    };
    listenWeakly(root, window, "keydown", onKey, { capture: true });
    // In full screen, the browser takes Escape for itself, even if it was meant for a menu.
    listenWeakly(root, document, /** @type {any} */ ("fullscreenchange"), () => {
      if (document.fullscreenElement || !this.on) return;
      if (openMenu()) closeMenu();
      else this.leave();
    });
    listenWeakly(root, window, "resize", () => this.on && this.#tellSize());
  }

  get on() {
    const action = this.shell.pending({ kind: "present" });
    return action ? action.enlargement > 0 : Boolean(this.shell.state.presenting);
  }

  /** A host that has the page to itself presents all of it. */
  get #screen() {
    return this.shell.adapter.lab ? this.shell.root : document.documentElement;
  }

  /**
   * @param {string} [lecture]
   * @param {number} [stop] Without one, the lecture goes on where it was left.
   */
  start(lecture, stop) {
    this.#fillScreen();
    this.#tellSize();
    if (lecture) this.shell.act({ kind: "start_lecture", lecture, stop });
    this.#focus(".bl-stop");
  }

  leave() {
    this.shell.act({ kind: "present", enlargement: 0, key: "present" });
    if (document.fullscreenElement) document.exitFullscreen();
    this.#focus("[name=present]");
  }

  view() {
    this.#screen.toggleAttribute("data-presenting", this.on);
    if (!this.on) return null;
    const { state, player } = this.shell;
    const stop = state.presenting?.stop;
    /** @type {(label: string, sign: string, way: 1 | -1, disabled: boolean) => any} */
    const arrow = (label, sign, way, disabled) =>
      h(
        "button",
        { "aria-label": label, title: label, disabled, onclick: () => this.#click(way) },
        sign,
      );
    return h(
      "div.bl-stop",
      {
        role: "group",
        "aria-label": "Presenting",
        tabindex: -1,
        "data-words": stop?.wordsOnly && "",
      },
      h(
        "div",
        { "aria-live": "polite" },
        h(
          "strong",
          {},
          stop?.title ??
            TITLES[state.page] ??
            player?.scene?.panels[0].model?.name ??
            "Boundary Lab",
        ),
        stop && h("div.bl-prose", { html: stop.note }),
        stop?.answer && h("div.bl-prose.bl-answer", { html: stop.answer }),
      ),
      h(
        "div.bl-line",
        {},
        stop && [
          h("span", { "data-testid": "stop" }, stop.place),
          arrow("Previous", "‹", -1, stop.first),
          arrow("Next", "›", 1, stop.last),
        ],
        button("Leave", () => this.leave(), { title: "Leave (Esc)" }),
      ),
    );
  }

  /** Where full screen is not allowed, as on an iPhone, the page still fills its window. */
  #fillScreen() {
    if (!document.fullscreenElement) this.#screen.requestFullscreen?.().catch(() => {});
  }

  /** Python draws its charts larger on a larger screen. */
  #tellSize() {
    const factor = Math.min(innerWidth / LAPTOP.width, innerHeight / LAPTOP.height);
    const enlargement = Math.max(1, Math.floor(10 * factor) / 10);
    this.shell.act({ kind: "present", enlargement, key: "present" });
  }

  /** @param {string} selector Left on a button, Space would press it again instead of playing. */
  #focus(selector) {
    const part = /** @type {HTMLElement | null} */ (this.shell.root.querySelector(selector));
    part?.focus({ preventScroll: true });
    if (this.on) part?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} tabbed Whether the focus was placed by Tab, so that a slider keeps its arrows.
   */
  #key(event, tabbed) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (shiftKey || ctrlKey || metaKey || altKey) return;
    if (key === "Escape" && !openMenu()) this.leave();
    if (!this.shell.state.presenting?.stop || !(key in CLICKS)) return;
    const needsArrows =
      target.matches(TYPING) || (tabbed && target.matches("input, [role=slider]"));
    if (key.startsWith("Arrow") && (needsArrows || openMenu())) return;
    event.preventDefault();
    event.stopPropagation();
    this.#click(CLICKS[key]);
    this.#focus(".bl-stop");
  }

  /** @param {1 | -1} way */
  #click(way) {
    this.#fillScreen(); // A reload leaves full screen, and only a key or a click may ask for it again.
    this.shell.store.emit("pause");
    this.shell.act({ kind: "click", way });
  }
}
