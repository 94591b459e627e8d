/** Work that is redone only when one of its inputs has changed. */

export class Memos {
  /** @type {Map<string, {inputs: unknown[], value: any}>} */
  #kept = new Map();

  /**
   * @template T
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => T} work
   * @returns {T}
   */
  get(name, inputs, work) {
    let memo = this.#kept.get(name);
    const same = (/** @type {unknown} */ input, /** @type {number} */ i) => input === inputs[i];
    if (!memo || memo.inputs.length !== inputs.length || !memo.inputs.every(same)) {
      this.#kept.set(name, (memo = { inputs, value: work() }));
    }
    return memo.value;
  }
}
