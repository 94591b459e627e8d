/**
 * Present: the whole page fills the screen in large type, so it stays so from one page to the next.
 * In a lecture, a bar shows the stop, and a clicker walks through its steps and on to the next.
 */

/** @import {Store} from "../store.js" */

import { el, iconButton, setText } from "../dom.js";

/**
 * @typedef {object} Outline
 * @property {string} id Differs each time that a lecture is started.
 * @property {string} name
 * @property {number} first
 * @property {{title: string, note: string, clicks: number}[]} stops
 */

/** @typedef {{lecture: Outline | null, stop: number, click: number}} Bookmark */

const LAPTOP = { width: 1280, height: 720 };
/** @type {Record<string, 1 | -1>} Clickers send one pair or the other. */
const CLICKS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const NEEDS_ARROWS = "input:not([readonly], [inputmode=none]), [role=slider], [role=region]";
const NEEDS_EVERY_KEY = "textarea, canvas, [aria-expanded=true][role=combobox]";

/** Where full screen is not allowed, as on an iPhone, the page still fills its window. */
function fillScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** Fires "change" when `enlargement` may have. */
export class Presenter extends EventTarget {
  #presenting = false;
  /** @type {Outline | null} */
  #lecture = null;
  /** @type {HTMLElement | null} What had the focus, which gets it back afterwards. */
  #cameFrom = null;
  #started = "";
  #stop = 0;
  #click = 0;
  #title = el("strong");
  #note = el("p");
  #place = el("span", { "data-testid": "stop" });
  #back = iconButton("back", "Previous", () => this.#move(-1), "Previous (Page Up or ←)");
  #next = iconButton("forward", "Next", () => this.#move(1), "Next (Page Down or →)");
  #enter = el(
    "button",
    {
      type: "button",
      class: "bl-enter",
      title: "Full screen, large type",
      click: () => this.enter(),
    },
    "Present",
  );
  #bar = el(
    "div",
    { class: "bl-stop", role: "group", "aria-label": "Presenting", tabindex: -1 },
    el("div", { "aria-live": "polite" }, this.#title, this.#note),
    this.#place,
    this.#back,
    this.#next,
    el("button", { type: "button", title: "Leave (Esc)", click: () => this.leave() }, "Leave"),
  );
  root = el("div", { class: "bl-presenter" }, this.#enter, this.#bar);

  /**
   * @param {Store} store
   * @param {Bookmark} [bookmark] Where to go on presenting, after a reload.
   */
  constructor(store, bookmark) {
    super();
    this.store = store;
    if (bookmark) {
      this.#presenting = true;
      [this.#lecture, this.#stop, this.#click] = [bookmark.lecture, bookmark.stop, bookmark.click];
    }
    store.present = () => (this.#presenting ? this.leave() : this.enter());
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.leave());
    addEventListener("keydown", (event) => this.#key(event), { capture: true });
    addEventListener("resize", () => this.#presenting && this.dispatchEvent(new Event("change")));
    new ResizeObserver(() => {
      document.documentElement.style.setProperty("--bl-bar", `${this.#bar.offsetHeight}px`);
    }).observe(this.#bar);
    this.#render();
  }

  /** How much larger than on a laptop Python should draw its charts; 0 unless presenting. */
  get enlargement() {
    const factor = Math.min(innerWidth / LAPTOP.width, innerHeight / LAPTOP.height);
    return this.#presenting ? Math.max(1, Math.floor(10 * factor) / 10) : 0;
  }

  /** @returns {Bookmark | undefined} Undefined unless presenting. */
  get bookmark() {
    if (!this.#presenting) return undefined;
    return { lecture: this.#lecture, stop: this.#stop, click: this.#click };
  }

  enter() {
    this.#presenting = true;
    this.#cameFrom = /** @type {HTMLElement | null} */ (document.activeElement);
    fillScreen();
    this.#render();
    // Left on the button that was pressed, Space would press it again instead of playing.
    this.#bar.focus({ preventScroll: true });
    this.dispatchEvent(new Event("change"));
  }

  leave() {
    if (!this.#presenting) return;
    [this.#presenting, this.#lecture] = [false, null];
    if (document.fullscreenElement) document.exitFullscreen();
    this.#render();
    this.#cameFrom?.focus({ preventScroll: true });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Outline | null} lecture The last that Python was asked to start. */
  receive(lecture) {
    if (lecture && lecture.id !== this.#started && this.#presenting) {
      [this.#lecture, this.#stop, this.#click] = [lecture, lecture.first, 0];
    }
    this.#started = lecture?.id ?? "";
    this.#render();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const target = /** @type {Element} */ (event.target);
    if (!this.#presenting || shiftKey || ctrlKey || metaKey || altKey) return;
    if (target.matches(NEEDS_EVERY_KEY)) return;
    if (key === "Escape") this.leave();
    if (!this.#lecture || !(key in CLICKS)) return;
    if (key.startsWith("Arrow") && target.matches(NEEDS_ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#move(CLICKS[key]);
  }

  /** @param {1 | -1} way */
  #move(way) {
    if (!this.#lecture) return;
    const { name, stops } = this.#lecture;
    let [stop, click] = [this.#stop, this.#click + way];
    const fresh = click < 0 || click > stops[stop].clicks;
    if (fresh) {
      stop += way;
      if (!stops[stop]) return;
      click = way > 0 ? 0 : stops[stop].clicks;
    }
    [this.#stop, this.#click] = [stop, click];
    fillScreen(); // A reload leaves full screen, and only a key or a click may ask for it again.
    this.store.emit("pause");
    this.store.edit({ kind: "stop", lecture: name, stop, click, fresh });
    this.#render();
    if (fresh) this.#bar.focus({ preventScroll: true });
  }

  #render() {
    const stops = this.#lecture?.stops ?? [];
    const stop = stops[this.#stop];
    document.documentElement.toggleAttribute("data-presenting", this.#presenting);
    this.#bar.hidden = !this.#presenting;
    setText(this.#title, stop ? stop.title : document.title.split(" · ")[0]);
    setText(this.#note, stop?.note ?? "");
    const clicks = stop?.clicks ? ` · ${this.#click + 1} of ${stop.clicks + 1}` : "";
    setText(this.#place, stop ? `Stop ${this.#stop + 1} / ${stops.length}${clicks}` : "");
    this.#back.hidden = this.#next.hidden = !stop;
    this.#back.disabled = !this.#stop && !this.#click;
    this.#next.disabled = this.#stop === stops.length - 1 && this.#click === stop?.clicks;
  }
}
