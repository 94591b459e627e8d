/** The browser's half of player/notes.py: values in local storage, or in memory without it. */

const VERSION = 1;
const PREFIX = "boundary-lab:note:";

/** Fires "news" when another tab changes one. */
export class Notes extends EventTarget {
  /** @type {Record<string, unknown>} */
  values = {};
  /** @type {Record<string, string>} The stamp that each came with from Python. */
  stored = {};

  constructor() {
    super();
    this.#load();
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(PREFIX)) return;
      this.#load();
      this.dispatchEvent(new Event("news"));
    });
  }

  /**
   * @param {string} name
   * @param {string} stamp
   * @param {unknown} value
   * @returns {boolean} False if it will not outlast the page.
   */
  save(name, stamp, value) {
    if (this.stored[name] === stamp) return true;
    [this.stored[name], this.values[name]] = [stamp, value];
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
      return true;
    } catch {
      return false;
    }
  }

  #load() {
    try {
      for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
        const { version, value } = JSON.parse(localStorage[key]);
        if (version === VERSION) this.values[key.slice(PREFIX.length)] = value;
      }
    } catch {
      // Storage is blocked, which the shelf reports.
    }
  }
}
