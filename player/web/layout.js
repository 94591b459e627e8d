/** Which arrangement of the player suits the room that it has. styles/layouts.css lays each out. */

/**
 * @param {import("./types.js").Scene["kind"]} kind
 * @param {number} width The player's own, which a sidebar or a column may have narrowed.
 * @param {{innerWidth: number, innerHeight: number}} window
 * @returns {"wide" | "stacked" | "short"}
 */
export function layoutFor(kind, width, { innerWidth, innerHeight }) {
  if (innerHeight < 450 && width >= 480) return "short";
  const columns = kind === "playground" || kind === "compare";
  const cramped = innerWidth < 760 || (columns && width < 680);
  return cramped || innerWidth < innerHeight ? "stacked" : "wide";
}
