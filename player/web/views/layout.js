/** Which arrangement of the player suits the room that it has. styles/layouts.css lays each out. */

/**
 * @param {import("../types.js").Scene["kind"]} kind
 * @param {number} width The player's own, which a column or a notebook may have narrowed.
 * @param {{innerWidth: number, innerHeight: number}} window
 * @returns {"wide" | "tall" | "stacked" | "short"}
 */
export function layoutFor(kind, width, { innerWidth, innerHeight }) {
  const columns = kind === "playground" || kind === "compare";
  if (!columns) return innerWidth < 760 || innerWidth < innerHeight ? "stacked" : "wide";
  if (innerHeight < 450 && width >= 480) return "short";
  if (width < 560) return "stacked";
  return width < 680 || innerWidth < innerHeight ? "tall" : "wide";
}

/** @param {string} layout Whether it is one of those in styles/phone.css. */
export function isPhone(layout) {
  return layout === "stacked" || layout === "short";
}
