/** The address bar, which always holds the work and the step on show. */

import { attempt } from "./tab.js";

// Safari refuses more than 100 changes of the address in 30 seconds.
const LEAST_GAP_MS = 400;

export class Address {
  /** @type {{query: string, page: string} | null} Null until Python has said what the work is. */
  #work = null;
  #timer = 0;

  /**
   * @param {import("../store.js").Store} store
   * @param {import("./tab.js").TabWork} tab
   * @param {"path" | "query"} pagesIn
   */
  constructor(store, tab, pagesIn) {
    this.store = store;
    this.tab = tab;
    this.pagesIn = pagesIn;
    store.addEventListener("step", () => {
      this.#timer ||= setTimeout(() => this.write(), LEAST_GAP_MS);
    });
    // The address is about to be copied, or Back has brought up an entry with older work in it.
    addEventListener("blur", () => this.write());
    if (pagesIn === "path") addEventListener("popstate", () => setTimeout(() => this.write()));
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
    const turned = this.pagesIn === "query" && this.#work && this.#work.page !== page;
    const isNew = turned && page !== this.page;
    this.#work = { query, page };
    if (isNew) attempt(() => history.pushState(null, "", location.href));
    this.write();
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
    if (url === location.href && history.state?.visit === this.tab.id) return;
    // It may have changed too often for this browser, or be in a frame that may not change it.
    attempt(() => history.replaceState({ visit: this.tab.id }, "", url));
  }
}
