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
    if (!memo?.inputs.every((input, i) => input === inputs[i])) {
      this.#kept.set(name, (memo = { inputs, value: work() }));
    }
    return memo.value;
  }
}
