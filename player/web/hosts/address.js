/** The address bar, which always holds the work and the step on show. */

// Safari refuses more than 100 changes of the address in 30 seconds.
const LEAST_GAP_MS = 400;

export class Address {
  /** @type {string | null} Null until Python has said what the work is. */
  #query = null;
  #visit = "";
  #timer = 0;
  #replace = history.replaceState.bind(history);

  /** @param {import("../store.js").Store} store */
  constructor(store) {
    this.store = store;
    store.addEventListener("step", () => {
      this.#timer ||= setTimeout(() => this.write(), LEAST_GAP_MS);
    });
    // The address is about to be copied, or Back has brought up an entry with older work in it.
    addEventListener("blur", () => this.write());
    addEventListener("popstate", () => setTimeout(() => this.write()));

    // Streamlit adds an entry whenever it clears the query, and Back would then seem to do nothing.
    // Here only a change of page makes one, and no entry is ever without the work.
    const push = history.pushState.bind(history);
    /** @type {History["pushState"]} */
    const follow = (state, unused, url) => {
      if (new URL(url ?? "", location.href).pathname !== location.pathname)
        push(state, unused, url);
      this.write();
    };
    history.pushState = follow;
  }

  /**
   * @param {string} visit
   * @param {string} query
   */
  set(visit, query) {
    [this.#visit, this.#query] = [visit, query];
    this.write();
  }

  /** The link to share. */
  get link() {
    const { step } = this.store;
    const query = [this.#query, step === null ? "" : `step=${step}`].filter(Boolean).join("&");
    return `${location.origin}${location.pathname}${query && `?${query}`}`;
  }

  write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#query === null) return;
    let url = this.link;
    for (const option of location.search.match(/(?<=[?&])embed[^&]*/g) ?? []) {
      url += `${url.includes("?") ? "&" : "?"}${option}`;
    }
    if (url === location.href && history.state?.visit === this.#visit) return;
    try {
      this.#replace({ visit: this.#visit }, "", url);
    } catch {
      // Changed too often for this browser, or in a frame that may not. The next change catches up.
    }
  }
}
