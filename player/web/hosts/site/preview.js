/** The points of the work in the address, to look at while Python loads. */

/** @import {Keeper} from "../../sync/keeper.js" */
/** @import {Site} from "./types.js" */

import { el, fromBase64, markerShape, svg } from "../../dom.js";
import { openingLink } from "../../sync/tab.js";
import { ISOLATED, fromScript } from "./files.js";

const [WIDTH, HEIGHT, MARGIN] = [800, 500, 12];
const MOST_SHOWN = 2000;

/**
 * @param {Site} site
 * @param {Keeper} keeper
 * @returns {Promise<Element | null>} Null if only Python can tell what the points are.
 */
export async function preview(site, keeper) {
  const { search, hash } = new URL(openingLink());
  const query = new URLSearchParams(search + hash.replace("#", "&"));
  const names = [...query.keys()].filter((name) => !name.startsWith("embed"));
  // A lesson's name alone, or a chapter's, does not say what its points are.
  const namesLesson = `${names.filter((name) => name !== "step")}` === "lesson";
  if (query.get("page") === "lessons" || namesLesson || (site.showsProgress && !names.length))
    return null;
  const built = async (/** @type {string} */ name) =>
    (
      await (ISOLATED ? fromScript : fetch)(`${site.folder}/points/${encodeURIComponent(name)}.txt`)
    ).text();
  const kept = query.get("kept");
  const isProject = kept ? kept === site.project : names.every((n) => /^(step|page)$/.test(n));
  try {
    await keeper.loaded;
    const packed =
      query.get("points") ??
      (isProject
        ? await built("project")
        : kept
          ? keeper.everything().attachments[kept]
          : await built(
              (query.get("data") ?? site.example) + (query.has("columns") ? "-all" : ""),
            ));
    const data = await unpackPoints(packed);
    const [across, up] = data.axis_names;
    // Only Python can make an example with another size, noise or seed.
    const alike = !query.has("points") && names.some((name) => name.startsWith("data."));
    const words = `${alike ? "Points like this link's" : "This link's points"}: ${up} against ${across}`;
    const picture = scatter(site, data, words);
    return picture && el("figure", {}, picture, el("figcaption", {}, words));
  } catch {
    return null; // Python will say what is wrong with the link.
  }
}

/** @param {string} packed From `pack_points` in core/project/links.py. Two columns are taken. */
async function unpackPoints(packed) {
  const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { columns = [], ...data } = await new Response(text).json();
  const [x, y] = columns.slice(0, 2).map((/** @type {string} */ all) => all.split(" ").map(Number));
  return { x, y, ...data };
}

/**
 * @param {Site} site
 * @param {{x: number[], y: number[], labels: number[], styles?: number[]}} data
 * @param {string} words
 */
function scatter({ colors, outlines }, { x, y, labels, styles }, words) {
  if (!labels.length) return null;
  const stride = Math.ceil(labels.length / MOST_SHOWN);
  const rows = [...labels.keys()].filter((row) => row % stride === 0);
  const [across, up] = [x, y].map((all) => shares(rows.map((row) => all[row])));
  const markers = rows.map((row, i) => {
    const style = styles?.[labels[row]] ?? labels[row];
    const [color, outline] = [colors[style % colors.length], outlines[style % outlines.length]];
    const place = `translate(${WIDTH * across[i]} ${HEIGHT * (1 - up[i])})`;
    const transform = `${place} scale(${rows.length > 600 ? 3 : 5})`;
    return svg("g", { transform }, markerShape({ color, outline }));
  });
  const viewBox = `${-MARGIN} ${-MARGIN} ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}`;
  return svg("svg", { viewBox, role: "img", "aria-label": words }, ...markers);
}

/** @param {number[]} values Each becomes its share of the way from the least to the greatest. */
function shares(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (high > low ? (value - low) / (high - low) : 0.5));
}
