/**
 * The address bar, and the link to share. Python writes both, and this adds the step on show.
 *
 * The address bar only names a user's own data. The link has that data after its "#".
 */

import { attempt } from "./storage.js";
import { holdsWork, openingLink } from "./tab.js";

// Safari refuses more than 100 changes of the address in 30 seconds.
const LEAST_GAP_MS = 400;
/** A change of address costs the browser as much as painting the run does, so it comes after. */
const PAINTING_MS = 60;
const EMBEDDING = /(?<=[?&])embed[^&#]*/g;

/**
 * Each follows the host's address. There is no link to share if the work is too large for one.
 * @typedef {{query: string, shared: string | null}} Link
 */

/**
 * What is open on a page: a chapter of Start here, or 0, and a lesson's name, or none.
 * @typedef {{chapter: number, lesson: string}} Opened
 */

/**
 * Fires "change" when it has caught up with the work, and "chapter", with what was `Opened` there,
 * when Back or Forward leads into, out of or along Start here.
 */
export class Address extends EventTarget {
  /** Whether the work has changed since it was written. */
  behind = false;
  /** @type {Link & Opened & {page: string} | null} Null until Python has said what the work is. */
  #work = null;
  #timer = 0;
  #leaving = false;

  /**
   * @param {import("../store.js").Store} store
   * @param {import("./tab.js").TabWork} tab
   * @param {"path" | "query"} pagesIn
   */
  constructor(store, tab, pagesIn) {
    super();
    this.store = store;
    this.tab = tab;
    this.pagesIn = pagesIn;
    store.addEventListener("step", () => {
      this.#timer ||= setTimeout(() => this.write(), LEAST_GAP_MS);
    });
    addEventListener("blur", () => this.write()); // The address may be about to be copied.
    addEventListener("popstate", () => this.#moved());
  }

  /** The page that the address names, on a host whose pages have no paths. */
  get page() {
    return new URLSearchParams(location.search).get("page") ?? "playground";
  }

  /**
   * A change of page adds an entry to the history. A change of the work never does.
   * @param {Link & Opened} link
   * @param {string} page
   */
  set(link, page) {
    if (this.#leaving) return;
    const last = this.#work;
    this.#work = { ...link, page };
    if (last && last.page !== page && this.pagesIn === "query" && page !== this.page)
      this.addEntry();
    const same = last?.query === link.query && last.shared === link.shared;
    if (last?.page !== page || same) return this.write();
    clearTimeout(this.#timer);
    this.behind = true;
    this.#timer = setTimeout(() => this.write(), PAINTING_MS);
  }

  /** Back will return to what is on show now. A host may have wrapped `history.pushState`. */
  addEntry() {
    const { pushState } = History.prototype;
    attempt(() => pushState.call(history, history.state, "", location.href));
  }

  /**
   * The link to share, or null if no link can hold the work.
   * @param {string} [base] The address at which it is to open the work.
   */
  link(base = here()) {
    if (!this.#work?.shared) return null;
    const [query, ...fragment] = this.#work.shared.split("#");
    return [base + query + this.#step, ...fragment].join("#");
  }

  /** For a tab of its own. Until Python has spoken, only the opening link knows the work. */
  get unembedded() {
    if (this.#work) return this.link() ?? this.#address(this.#work);
    return openingLink().replace(new RegExp(`${EMBEDDING.source}&?`, "g"), "");
  }

  write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#work || this.#leaving) return;
    const url = [this.#address(this.#work), ...(location.search.match(EMBEDDING) ?? [])].join("&");
    // An entry's state is in no list and no request, and outlasts a reload with storage blocked.
    const { chapter, lesson } = this.#work;
    const state = { visit: this.tab.id, link: this.link(), chapter, lesson };
    const written = JSON.stringify(state) === JSON.stringify(history.state);
    // It may have changed too often for this browser, or be in a frame that may not change it.
    if (url !== location.href || !written) attempt(() => history.replaceState(state, "", url));
    this.tab.address = location.href;
    if (!this.behind) return;
    this.behind = false;
    this.tab.save(); // With the address that it now goes by.
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Link & {page: string}} work */
  #address({ query, page }) {
    return `${here()}?${page === "playground" ? "" : `page=${page}&`}${query}${this.#step}`;
  }

  get #step() {
    return this.store.step === null ? "" : `&step=${this.store.step}`;
  }

  /** Back or Forward has brought up an entry with older work in it, or a link has been followed. */
  #moved() {
    // A browser loads nothing for a link that differs from the address only after its "#".
    if (holdsWork(location.href) && location.href !== this.link()) {
      this.#leaving = true;
      return location.reload();
    }
    const { chapter, lesson } = history.state ?? {};
    const samePath = new URL(this.tab.address).pathname === location.pathname;
    const work = samePath && this.#work?.page === this.page ? this.#work : null;
    if (work && Number.isInteger(chapter) && chapter !== work.chapter) {
      Object.assign(work, { chapter, lesson });
      this.dispatchEvent(new CustomEvent("chapter", { detail: { chapter, lesson } }));
    }
    if (this.#work && this.pagesIn === "query") this.#work.page = this.page;
    setTimeout(() => this.write());
  }
}

const here = () => `${location.protocol}//${location.host}${location.pathname}`;
