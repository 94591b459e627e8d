/** Plotly's charts, drawn again by Plotly for paper. */

/** @import {Figure} from "./sheet.js" */

import { context, el, svg } from "../dom.js";
import { measure, rectangle } from "../stage/pen.js";
import { BOLD, PAPER, PLAIN, wellFormed } from "./sheet.js";

const FONT = { family: PAPER.font, size: 14, color: PAPER.text };
const AXIS = {
  gridcolor: "#e6e7eb",
  linecolor: "#b0b1b4",
  showline: true,
  ticks: "outside",
  ticklen: 4,
  tickcolor: "#b0b1b4",
};

/** @type {Promise<any> | undefined} */
let loading;

/** @param {string} src */
export function loadPlotly(src) {
  return (loading ??= new Promise((resolve, reject) => {
    const script = el("script", { src });
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = () => {
      loading = undefined;
      reject(new Error("The server did not answer."));
    };
    document.head.append(script);
  }));
}

/**
 * @param {any} plotly
 * @param {object[]} data
 * @param {{width: number, height: number}} layout
 */
async function drawnByPlotly(plotly, data, layout) {
  const template = { layout: { font: FONT, xaxis: AXIS, yaxis: AXIS } };
  const paper = {
    template,
    font: FONT,
    paper_bgcolor: PAPER.background,
    plot_bgcolor: PAPER.background,
  };
  const options = {
    format: "svg",
    imageDataOnly: true,
    width: layout.width,
    height: layout.height,
  };
  const text = wellFormed(await plotly.toImage({ data, layout: { ...layout, ...paper } }, options));
  const { documentElement: root } = new DOMParser().parseFromString(text, "image/svg+xml");
  for (const image of root.querySelectorAll("image")) image.replaceWith(await asRectangles(image));
  // Another program's fonts may be wider, and the legend would be cut short.
  root.querySelector(".legend .scrollbox")?.removeAttribute("clip-path");
  return root;
}

/**
 * A chart that a page shows, with everything that has a name in its key.
 * @param {any} plotly
 * @param {{data: any[], layout: any}} chart
 * @param {{name: string, title: string}} about
 * @returns {Promise<Figure>}
 */
export async function chartFigure(plotly, { data, layout }, about) {
  /** @type {string[]} */
  const names = [];
  const listed = (/** @type {any} */ part) => {
    const name = inFull(part.name);
    const showlegend = Boolean(name) && !names.includes(name);
    if (showlegend) names.push(name);
    return { ...part, name, showlegend };
  };
  const [traces, shapes] = [data.map(listed), (layout.shapes ?? []).map(listed)];
  const beside = Math.max(0, ...names.map((name) => measure(unescaped(name), PLAIN).width + 70));
  const bar = data.some(({ colorbar }) => colorbar) ? 70 : 0;
  // Plotly neither wraps nor shrinks the name of an axis, so the picture grows to hold it.
  const [across, up] = [layout.xaxis, layout.yaxis].map(
    ({ title }) => measure(unescaped(inFull(title?.text)), BOLD).width + 90,
  );
  const size = {
    width: Math.ceil(Math.max(600, across) + bar + beside),
    height: Math.ceil(Math.max(420, up, 22 * names.length + 90)),
  };
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis].map((axis) => ({
    ...axis,
    domain: undefined, // Plotly writes here what it fitted to the screen.
    automargin: true,
    tickfont: FONT,
    title: { text: inFull(axis.title?.text), standoff: 10, font: { ...FONT, weight: "bold" } },
  }));
  const picture = await drawnByPlotly(plotly, traces, {
    ...layout,
    ...size,
    xaxis,
    yaxis,
    shapes,
    title: undefined,
    margin: { l: 60, r: bar + beside + 12, t: 8, b: 52 },
    showlegend: true,
    legend: {
      xref: "container",
      x: 1 - beside / size.width,
      xanchor: "left",
      y: 1,
      yanchor: "top",
    },
  });
  return {
    ...about,
    ...size,
    paint: (pen) => pen.embed(picture),
    key: [],
    notes: [layout.meta?.note ?? ""],
  };
}

/** A page shortens a long name by hiding its end. */
const inFull = (name = "") => name.replace(/<span style="display:none">(.*?)<\/span>…/g, "$1");

/** @param {string} name */
function unescaped(name) {
  return name.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
}

/**
 * Plotly paints a heat map as a bitmap. This is the same as rectangles, with a path for each colour.
 * @param {SVGImageElement} bitmap
 */
async function asRectangles(bitmap) {
  const image = el("img", { src: bitmap.href.baseVal });
  await image.decode();
  const { width, height } = image;
  const pen = context(el("canvas", { width, height }));
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
  const row = (/** @type {number} */ y) => pixels.subarray(y * width, (y + 1) * width);
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (let top = 0, bottom = 1; top < height; top = bottom++) {
    const colors = row(top);
    while (bottom < height && row(bottom).every((color, x) => color === colors[x])) bottom++;
    for (let left = 0, right = 1; left < width; left = right++) {
      while (colors[right] === colors[left]) right++;
      const block = rectangle(left, top, right - left, bottom - top);
      paths.set(colors[left], (paths.get(colors[left]) ?? "") + block);
    }
  }
  const [x, y, across, down] = ["x", "y", "width", "height"].map((name) =>
    Number(bitmap.getAttribute(name)),
  );
  const transform = `matrix(${across / width} 0 0 ${down / height} ${x} ${y})`;
  const shapes = [...paths].map(([color, d]) => {
    const [r, g, b, alpha] = [0, 8, 16, 24].map((shift) => (color >>> shift) & 255);
    return svg("path", {
      d,
      fill: `rgb(${r},${g},${b})`,
      "fill-opacity": (alpha / 255).toFixed(3),
    });
  });
  return svg("g", { transform, "shape-rendering": "crispEdges" }, ...shapes);
}
