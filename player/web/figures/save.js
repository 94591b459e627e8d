/** Saving a figure, and the small menu on each picture that offers to. */

/** @import {Figure} from "./sheet.js" */

import { dropdown } from "../controls/dropdown.js";
import { el, svg } from "../dom.js";
import { asPng, asSvg, sheetOf } from "./sheet.js";

/** @typedef {"png" | "svg" | "gif"} Format */
/** @typedef {(playing: boolean) => Figure | Promise<Figure>} Source `playing` is for a GIF. */

/** Pixels to a pixel of the SVG: 300 an inch at the width of a page. */
const PRINTED = 3;
/** player/exports/gif.py takes no more frames than this, and none longer on a side. */
const [FRAMES, LONGEST] = [40, 1400];
const HELP = {
  png: "An image, for documents and slides",
  svg: "A vector drawing, sharp at any size",
  gif: "The whole run as an animation",
};
const [ARROW, CHEVRON] = ["M12 4v11M7 10l5 5 5-5M5 20h14", "M6 9l6 6 6-6"];

/** Where frames are joined into a GIF. A host that has such a server sets this. */
export const gifServer = { address: "" };

const progress = el("p", { class: "bl-saving", role: "status" });
let animating = false;
let fading = 0;

/**
 * @param {string} name The menu's, for those who cannot see it.
 * @param {Source} source
 * @param {{animated?: boolean, narrow?: boolean}} options A narrow menu stands beside a button.
 */
export function saveMenu(name, source, { animated = false, narrow = false } = {}) {
  /** @type {Format[]} */
  const formats = animated && gifServer.address ? ["png", "svg", "gif"] : ["png", "svg"];
  const path = svg("path", { d: narrow ? CHEVRON : ARROW });
  const icon = svg("svg", { viewBox: "0 0 24 24", class: "bl-icon", "aria-hidden": true }, path);
  const summary = el("summary", { "aria-label": name, title: name }, icon);
  const buttons = formats.map((format) => {
    const click = () => {
      root.open = false;
      summary.focus();
      save(source, format);
    };
    return el("button", { type: "button", title: HELP[format], click }, format.toUpperCase());
  });
  const kind = narrow ? "bl-save bl-narrow" : "bl-save bl-quiet";
  const root = dropdown(kind, summary, el("div", { class: "bl-formats" }, ...buttons));
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !root.contains(/** @type {Node} */ (relatedTarget))) root.open = false;
  });
  return root;
}

/**
 * @param {Source} source
 * @param {Format} format
 */
export async function save(source, format) {
  if (format === "gif" && animating) return;
  try {
    const figure = await source(format === "gif");
    const makers = {
      svg: () => asSvg(sheetOf(figure)),
      png: () => asPng(sheetOf(figure), PRINTED),
      gif: () => asGif(figure),
    };
    const href = URL.createObjectURL(await makers[format]());
    const when = format === "gif" ? "run" : figure.when;
    const name = ["boundary-lab", figure.name, when].filter(Boolean).join("-");
    el("a", { href, download: `${name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    say(`The picture could not be saved. ${/** @type {Error} */ (error).message}`);
    fading = setTimeout(() => progress.remove(), 8000);
  }
}

/** @param {string} text */
function say(text) {
  clearTimeout(fading);
  if (!progress.isConnected) (document.fullscreenElement ?? document.body).append(progress);
  progress.textContent = text;
}

/** @param {Figure} figure Frames are closest at the start, where most of the learning happens. */
async function asGif(figure) {
  const [first, last] = figure.steps ?? [0, 0];
  const spaced = Array.from({ length: FRAMES }, (_, i) => (i / (FRAMES - 1)) ** 2);
  const steps = [...new Set(spaced.map((part) => Math.round(first + part * (last - first))))];
  const body = new FormData();
  animating = true;
  try {
    for (const [i, step] of steps.entries()) {
      say(`Painting the animation: frame ${i + 1} of ${steps.length}`);
      const sheet = sheetOf(figure, step);
      const longest = Math.max(
        ...["width", "height"].map((side) => Number(sheet.getAttribute(side))),
      );
      body.append("frame", await asPng(sheet, Math.min(1.25, LONGEST / longest)));
    }
    say("Joining the frames");
    const answer = await fetch(gifServer.address, { method: "POST", body }).catch(() => {
      throw new Error("The server did not answer.");
    });
    if (!answer.ok) throw new Error(`The server refused the frames (${answer.status}).`);
    return await answer.blob();
  } finally {
    animating = false;
    progress.remove();
  }
}
