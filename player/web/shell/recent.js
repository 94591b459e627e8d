/**
 * The scenes just seen, so that going back to a setting shows its picture without waiting. Python
 * still answers, and its scene is the one that stays.
 */

/** @import {State} from "./types.js" */

const KEPT = 12;
const MOST_BYTES = 500_000;

/** @param {State["link"]} link All of its parameters, as one query. */
const whole = (link) => link?.shared?.replace("#", "&") ?? link?.query;

export class Recent {
  /** @type {State[]} The one on show comes first. */
  #seen = [];

  /** @param {State} state */
  remember(state) {
    const { link, page, packed, table, newRows } = state;
    const small = page === "playground" && link && packed && packed.length < MOST_BYTES;
    // Scenes are told apart by their links, which hold neither rows to classify nor the open file.
    const others = this.#seen.filter(
      (seen) => whole(seen.link) !== whole(link) && seen.table?.name === table?.name,
    );
    this.#seen = small && !newRows ? [state, ...others].slice(0, KEPT) : [];
  }

  /**
   * The scene that differs from the one on show only in having this value of one of the bar's controls.
   * @param {string} name
   * @param {unknown} value
   */
  find(name, value) {
    const rest = (/** @type {State} */ { link }) => {
      const parameters = new URLSearchParams(whole(link));
      parameters.delete(name);
      return String(parameters);
    };
    const has = (/** @type {State} */ { bar }) =>
      bar.some((field) => field.name === name && field.value === value);
    return this.#seen.find((seen) => has(seen) && rest(seen) === rest(this.#seen[0]))?.scene;
  }
}
