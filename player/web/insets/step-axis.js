/**
 * The charts' axis of steps. The logarithmic one has no place for step 0, so puts it where step ½
 * would be, one doubling to the left of step 1.
 */

export class StepAxis {
  /**
   * @param {number} last
   * @param {boolean} log
   */
  constructor(last, log) {
    this.last = last || 1;
    this.log = log;
  }

  /** @param {number} position */
  #distance(position) {
    return this.log && position > 1 ? 1 + Math.log2(position) : position;
  }

  /**
   * How far along the axis a position lies, from 0 to 1.
   * @param {number} position
   */
  share(position) {
    return this.#distance(position) / this.#distance(this.last);
  }

  /** @param {number} share */
  stepAt(share) {
    const distance = share * this.#distance(this.last);
    return Math.round(this.log && distance > 1 ? 2 ** (distance - 1) : distance);
  }

  /**
   * Plotly's x for each step of a series. Left out, it counts from 0.
   * @param {Float64Array} values
   */
  places(values) {
    return this.log ? values.map((_, step) => step || 0.5) : undefined;
  }

  /** For Plotly's `xaxis`. */
  get layout() {
    const { last } = this;
    if (!this.log) return { type: "linear", range: [0, last], dtick: last < 10 ? 1 : undefined };
    const powers = Array.from(String(last), (_, power) => 10 ** power);
    const ticks = powers.flatMap((power) => (last < 1000 ? [power, 3 * power] : [power]));
    return {
      type: "log",
      range: [Math.log10(0.5), Math.log10(last)],
      tickvals: [0.5, ...ticks],
      ticktext: ["0", ...ticks.map(String)],
    };
  }
}
