/**
 * The one kind of menu: a button, and a panel that is the browser's `popover`.
 *
 * The browser draws the panel over all else, keeps one open at a time, and closes it on Escape or a
 * click elsewhere. This file keeps it beside its button and on the screen. See styles/menus.css.
 */

import { clamp, el } from "../dom.js";

/** In pixels: from the panel to the screen's edge, and to its button. */
const [MARGIN, GAP] = [6, 4];
/** A panel covers its button rather than show less of itself than this. */
const LEAST_ROOM = 300;

/** @type {Menu | null} */
let current = null;

/** The menu that is open, if there is one. */
export function openMenu() {
  return current;
}

/** Closes the open menu, and gives the focus back to its button. */
export function closeMenu() {
  current?.close();
}

/** Fires "toggle" just before it opens or closes, which is the time to fill its panel. */
export class Menu extends EventTarget {
  panel = el("div", { class: "bl-panel", popover: "auto", tabindex: -1 });
  #frame = 0;

  /**
   * @param {string} className
   * @param {HTMLElement} opener A button. Anything else must show the panel itself.
   * @param {(Node | string)[]} content
   */
  constructor(className, opener, ...content) {
    super();
    this.opener = opener;
    this.root = el("div", { class: `bl-menu ${className}` }, opener, this.panel);
    this.panel.append(...content);
    if (opener instanceof HTMLButtonElement) {
      opener.type = "button";
      opener.tabIndex = 0; // Or else Safari would not focus it on a click.
      opener.popoverTargetElement = this.panel;
      opener.setAttribute("aria-expanded", "false");
    }

    this.panel.addEventListener("beforetoggle", (event) => {
      this.#setOpen(/** @type {ToggleEvent} */ (event).newState === "open");
    });
    // The page around the menu, such as a notebook, has its own use for Escape.
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.isOpen) return;
      event.preventDefault();
      event.stopPropagation();
      this.close();
    });
    // Tabbing out of it closes it too.
    this.root.addEventListener("focusout", ({ relatedTarget: next }) => {
      const toControl = next instanceof HTMLElement && next.tabIndex >= 0;
      if (this.isOpen && toControl && !this.root.contains(next)) this.panel.hidePopover();
    });
  }

  get isOpen() {
    return current === this;
  }

  close() {
    if (!this.isOpen) return;
    this.#focusOpener();
    this.panel.hidePopover();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    cancelAnimationFrame(this.#frame);
    if (open) {
      if (current !== this) current?.panel.hidePopover();
      current = this;
      this.#place();
      this.#frame = requestAnimationFrame(() => this.#follow());
    } else {
      if (this.panel.matches(":focus-within")) this.#focusOpener();
      if (this.isOpen) current = null;
    }
    if (this.opener instanceof HTMLButtonElement) {
      this.opener.setAttribute("aria-expanded", String(open));
    }
    this.dispatchEvent(new Event("toggle"));
  }

  #focusOpener() {
    (this.opener.querySelector("input") ?? this.opener).focus({ preventScroll: true });
  }

  /** Each frame, since no event tells of all that can move a button, hide it or remove it. */
  #follow() {
    if (!this.panel.matches(":popover-open")) return this.#setOpen(false);
    if (!this.opener.offsetWidth) return this.panel.hidePopover();
    this.#place();
    this.#frame = requestAnimationFrame(() => this.#follow());
  }

  /** On the side of the button that has more room. What does not fit there scrolls. */
  #place() {
    const { panel } = this;
    const button = this.opener.getBoundingClientRect();
    const right = document.documentElement.clientWidth - MARGIN;
    const floor = this.#floor() - MARGIN;
    const [left, top] = this.#corner(floor);

    // In `translate`, 100% is the panel's own size, so its width need not be measured.
    const leftward = button.left - left > right - button.right;
    const wanted = leftward ? `${px(button.right)} - 100%` : px(button.left);
    const x = `clamp(${px(left)}, ${wanted}, ${px(right)} - 100%)`;

    const whole = panel.scrollHeight + panel.offsetHeight - panel.clientHeight;
    const least = Math.min(whole, LEAST_ROOM, floor - top);
    const upward = button.top - top > innerHeight - MARGIN - button.bottom;
    const edge = upward
      ? clamp(button.top - GAP, top + least, floor)
      : clamp(button.bottom + GAP, top, floor - least);
    const y = upward ? `calc(${px(edge)} - 100%)` : px(edge);

    panel.style.translate = `${x} ${y}`;
    panel.style.maxWidth = px(right - left);
    panel.style.maxHeight = px(upward ? edge - top : floor - edge);
  }

  /**
   * How far left and up the panel may reach. On a phone it leaves the stage in view, so that a
   * setting's effect can be watched. A list that closes at the first choice has no such need.
   * @param {number} floor
   */
  #corner(floor) {
    const phone = this.opener instanceof HTMLButtonElement && this.root.closest("[data-phone]");
    const stage = phone && phone.querySelector(".bl-stage")?.getBoundingClientRect();
    if (!stage) return [MARGIN, MARGIN];
    if (phone.matches("[data-layout=short]")) return [stage.right + GAP, MARGIN];
    return [MARGIN, clamp(stage.bottom + GAP, MARGIN, floor - LEAST_ROOM)];
  }

  /** How far down the panel may reach. A notice may be about its fields, so that stays in view. */
  #floor() {
    const page = /** @type {ParentNode} */ (this.root.getRootNode());
    const notice = page.querySelector(".bl-notice")?.getBoundingClientRect();
    return notice?.height ? clamp(notice.top, innerHeight / 2, innerHeight) : innerHeight;
  }
}

/** @param {number} length */
function px(length) {
  return `${Math.round(length)}px`;
}
