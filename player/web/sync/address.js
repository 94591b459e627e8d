/** The address bar, which always holds the work and the step on show. */

import { attempt } from "./tab.js";

// Safari refuses more than 100 changes of the address in 30 seconds.
const LEAST_GAP_MS = 400;
/** A change of address costs the browser as much as painting the run does, so it comes after. */
const PAINTING_MS = 60;

/** Fires "change" when it has caught up with the work. */
export class Address extends EventTarget {
  /** Whether the work has changed since it was written. */
  behind = false;
  /** @type {{query: string, page: string} | null} Null until Python has said what the work is. */
  #work = null;
  #timer = 0;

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
    // The address is about to be copied, or Back has brought up an entry with older work in it.
    addEventListener("blur", () => this.write());
    addEventListener("popstate", () => {
      if (pagesIn === "path") setTimeout(() => this.write());
      else if (this.#work) this.#work.page = this.page;
    });
  }

  /** The page that the address names, on a host whose pages have no paths. */
  get page() {
    return new URLSearchParams(location.search).get("page") ?? "playground";
  }

  /**
   * Only a change of page adds an entry to the history, so Back never changes the work.
   * @param {string} query
   * @param {string} page
   */
  set(query, page) {
    const last = this.#work;
    this.#work = { query, page };
    if (last && last.page !== page && this.pagesIn === "query" && page !== this.page)
      attempt(() => history.pushState(null, "", location.href));
    if (last?.page !== page || last.query === query) return this.write();
    clearTimeout(this.#timer);
    [this.behind, this.#timer] = [true, setTimeout(() => this.write(), PAINTING_MS)];
  }

  /** The link to share. */
  get link() {
    const [{ step }, { query, page } = { query: "", page: "" }] = [
      this.store,
      this.#work ?? undefined,
    ];
    const named = this.pagesIn === "query" && page !== "playground" && `page=${page}`;
    const parts = [named, query, step !== null && `step=${step}`].filter(Boolean);
    return `${location.protocol}//${location.host}${location.pathname}?${parts.join("&")}`;
  }

  /** For a tab of its own. Until Python has spoken, only the address knows the work. */
  get unembedded() {
    return this.#work ? this.link : location.href.replace(/(?<=[?&])embed[^&]*&?/g, "");
  }

  write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#work) return;
    const url = [this.link, ...(location.search.match(/(?<=[?&])embed[^&]*/g) ?? [])].join("&");
    // It may have changed too often for this browser, or be in a frame that may not change it.
    if (url !== location.href || history.state?.visit !== this.tab.id)
      attempt(() => history.replaceState({ visit: this.tab.id }, "", url));
    if (!this.behind) return;
    this.behind = false;
    this.tab.save(); // With the address that it now goes by.
    this.dispatchEvent(new Event("change"));
  }
}
