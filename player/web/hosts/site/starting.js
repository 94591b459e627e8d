/** What the page and the worker both need while Python starts. */

/** The share of the bar that is full once the files have come, and after each later stage. */
export const STAGES = { fetched: 0.5, booted: 0.65, unpacked: 0.75, imported: 0.95 };

/** @param {number} fraction */
export function starting(fraction, detail = "") {
  const words = `Starting Python in your browser${detail}`;
  return { kind: /** @type {const} */ ("loading"), words, fraction };
}

/**
 * @param {number} bytes
 * @param {number} total
 */
export function fetching(bytes, total) {
  const [come, all] = [bytes, total].map((size) => Math.round(size / 1e6));
  return starting((STAGES.fetched * bytes) / total, `: ${come} of ${all} MB`);
}

/** @param {ArrayBuffer} file An isolated page may load a module only from its text. */
export const moduleAddress = (file) =>
  `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(file))}`;
