/** Saving a figure, and the small menu on each picture that offers to. */

/** @import {Figure} from "./sheet.js" */

import { Menu, closeMenu } from "../controls/menu.js";
import { el, icon, saveAs } from "../dom.js";
import { asPng, asSvg, sheetOf } from "./sheet.js";

/** @typedef {"png" | "svg" | "gif"} Format */
/** @typedef {(playing: boolean) => Figure | Promise<Figure>} FigureMaker `playing` is for a GIF. */

/** Pixels to a pixel of the SVG: 300 an inch at the width of a page. */
const PRINTED = 3;
/** player/exports/gif.py takes no more stills than this, and none longer on a side. */
const [STILLS, LONGEST] = [40, 1400];
const HELP = {
  png: "An image, for documents and slides",
  svg: "A vector drawing, sharp at any size",
  gif: "The whole run as an animation",
};

/** Where stills are joined into a GIF. A host that has such a server sets this. */
export const gifServer = { address: "" };

const progress = el("p", { class: "bl-saving", role: "status" });
let animating = false;
let fading = 0;

/**
 * @param {boolean} animated
 * @returns {[Format, string][]} Those on offer, each with its help.
 */
export function formats(animated) {
  const all = /** @type {[Format, string][]} */ (Object.entries(HELP));
  return all.filter(([format]) => format !== "gif" || (animated && gifServer.address));
}

/**
 * @param {FigureMaker} makeFigure
 * @param {boolean} animated
 */
export function formatButtons(makeFigure, animated = false) {
  const buttons = formats(animated).map(([format, title]) => {
    const click = () => {
      closeMenu();
      save(makeFigure, format);
    };
    return el("button", { type: "button", title, click }, format.toUpperCase());
  });
  return el("div", { class: "bl-row" }, "Save as", ...buttons);
}

/**
 * @param {string} name The menu's, for those who cannot see it.
 * @param {FigureMaker} makeFigure
 * @param {boolean} [animated]
 */
export function saveMenu(name, makeFigure, animated) {
  const opener = el("button", { "aria-label": name, title: name }, icon("save"));
  return new Menu("bl-save bl-quiet bl-ui", opener, formatButtons(makeFigure, animated)).root;
}

/**
 * @param {FigureMaker} makeFigure
 * @param {Format} format
 */
export async function save(makeFigure, format) {
  if (format === "gif" && animating) return;
  try {
    const figure = await makeFigure(format === "gif");
    const makers = {
      svg: () => asSvg(sheetOf(figure)),
      png: () => asPng(sheetOf(figure), PRINTED),
      gif: () => asGif(figure),
    };
    const when = format === "gif" ? "run" : figure.when;
    const name = ["boundary-lab", figure.name, when].filter(Boolean).join("-");
    saveAs(`${name}.${format}`, await makers[format]());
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

/** @param {Figure} figure Stills are closest at the start, where most of the learning happens. */
async function asGif(figure) {
  const [first, last] = figure.steps ?? [0, 0];
  const spaced = Array.from({ length: STILLS }, (_, i) => (i / (STILLS - 1)) ** 2);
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
      body.append("still", await asPng(sheet, Math.min(1.25, LONGEST / longest)));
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
