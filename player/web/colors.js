/** The classes' colours are chosen for a white page, and the darker ones get lost on a dark one. */

/** The relative luminance at which a small marker stands out from its own tint on a dark page. */
const BRIGHT_ENOUGH = 0.25;

/** @param {number[]} channels Red, green and blue, from 0 to 255. */
export function luminance(channels) {
  const [red, green, blue] = channels.map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * A colour as a marker has it on a dark page: the same hue, and brighter if need be.
 * @param {string} color As #RRGGBB.
 */
export function onDark(color) {
  let channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  while (luminance(channels) < BRIGHT_ENOUGH) {
    channels = channels.map((channel) => Math.min(255, Math.ceil(1.02 * channel + 1)));
  }
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
