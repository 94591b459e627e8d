/** Hosts limit a message's size, so a long request goes in pieces. See player/workspace/pieces.py. */

/** Characters. Written as JSON they at most double, and Jupyter takes messages of 10 MB. */
export const LONGEST_MESSAGE = 3_000_000;

/** @param {unknown} value As JSON in ASCII, whose length is its size and which can be cut anywhere. */
export const asText = (value) =>
  JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export class Pieces {
  #index = 0;
  /** @type {string | undefined} The one that has the pieces so far. */
  #session;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.count = Math.ceil(text.length / LONGEST_MESSAGE);
  }

  /** The one to send. */
  get current() {
    const start = this.#index * LONGEST_MESSAGE;
    const text = this.text.slice(start, start + LONGEST_MESSAGE);
    return { index: this.#index, count: this.count, text };
  }

  /**
   * @param {string} session The one that has answered the current piece.
   * @returns {boolean} Whether another should follow. A new session lacks the earlier ones.
   */
  advance(session) {
    this.#session ??= session;
    this.#index++;
    return session === this.#session && this.#index < this.count;
  }
}
