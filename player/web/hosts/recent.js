/**
 * The scenes just seen, so that going back to a setting shows its picture without waiting for the
 * server. The server still answers, and its scene is the one that stays.
 */

/** @typedef {Record<string, string>} Readings What each control shows, by its name in a link. */

const KEPT = 12;

/** @template Scene */
export class Recent {
  /** @type {{query: string, readings: Readings, scene: Scene}[]} The one on show comes first. */
  #seen = [];

  /**
   * @param {string} query
   * @param {Readings} readings
   * @param {Scene} scene
   */
  remember(query, readings, scene) {
    const others = this.#seen.filter((seen) => seen.query !== query);
    this.#seen = [{ query, readings, scene }, ...others].slice(0, KEPT);
  }

  /**
   * The scene for these readings, if they differ from the last remembered in one control at most.
   * @param {Readings} readings
   */
  find(readings) {
    const [now] = this.#seen;
    if (!now) return undefined;
    const [name, ...more] = Object.keys(now.readings).filter(
      (key) => key in readings && readings[key] !== now.readings[key],
    );
    if (!name) return now.scene;
    if (more.length) return undefined;
    const rest = without(name, now.query);
    return this.#seen.find(
      (seen) => seen.readings[name] === readings[name] && without(name, seen.query) === rest,
    )?.scene;
  }
}

/**
 * @param {string} name
 * @param {string} query
 */
function without(name, query) {
  const parameters = new URLSearchParams(query);
  parameters.delete(name);
  return String(parameters);
}
