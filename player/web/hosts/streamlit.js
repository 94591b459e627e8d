/** The app's adapter: the functions that Streamlit calls whenever a component's data changes. */

/** @import {Request} from "../sync/types.js" */

import { chartFigure, loadPlotly } from "../figures/charts.js";
import { hoverUnderTouch } from "../figures/plotly-touch.js";
import { gifServer, saveMenu } from "../figures/save.js";
import { Shell } from "../shell/shell.js";
import { unpack } from "../unpack.js";

/** @typedef {(name: string, value: unknown) => void} Setter */
/** @typedef {{data: any, parentElement: HTMLElement, setTriggerValue: Setter, setStateValue: Setter}} Component */

document.addEventListener("pointerdown", hoverUnderTouch);
gifServer.address = new URL("gif", import.meta.url).href;

/** @type {Record<string, Component>} */
const mounted = {};

export const shell = new Shell({
  pagesIn: "path",
  silence: "The server is not answering. Your work is safe in this tab, and is sent when it does.",
  /** A fragment reruns nothing else, but a server that has restarted does not know it. */
  send(/** @type {Request} */ request, /** @type {boolean} */ again) {
    const alone = ["playground", "compare", "lessons", "lectures"].includes(request.page ?? "");
    const mayGreet = request.hello || request.piece;
    if (mayGreet) mounted.inbox?.setStateValue("tab", request.tab);
    const way = alone && !again && !mayGreet ? mounted.shell : mounted.inbox;
    way?.setTriggerValue("request", request);
  },
});

/** @type {(parent: HTMLElement, child: HTMLElement) => unknown} */
const place = (parent, child) => child.parentNode === parent || parent.append(child);

/** Once the shell knows the view. */
const started = new Promise((resolve) =>
  shell.addEventListener("render", () => shell.state.page && resolve(null)),
);
/** @type {Uint8Array | undefined} */
let latestScene;
/** @type {WeakMap<HTMLElement, {menu: HTMLElement, about: {name: string, title: string}}>} */
const chartMenus = new WeakMap();

/** @type {Record<string, (component: Component) => unknown>} */
export const adapter = {
  inbox(component) {
    mounted.inbox = component;
  },

  shell(component) {
    mounted.shell = component;
    place(component.parentElement, shell.root);
    shell.connection.receive(component.data);
    shell.store.emit("change"); // The theme may be what has changed.
  },

  importer({ parentElement }) {
    place(parentElement, shell.importer);
  },

  /** The scene of a page that Streamlit draws. */
  async player({ data, parentElement }) {
    latestScene = data;
    shell.player?.root.setAttribute("aria-busy", "true");
    const [scene] = await Promise.all([unpack(data), started]);
    if (latestScene !== data) return;
    shell.player?.root.removeAttribute("aria-busy");
    const player = (shell.placed = shell.playerFor(scene.kind));
    place(parentElement, player.root);
    player.show(scene);
    player.root.removeAttribute("aria-busy");
  },

  /** The save menu of the Plotly chart beside it. */
  chartMenu({ data: about, parentElement }) {
    /** @type {import("../figures/save.js").FigureMaker} */
    const figure = async () => {
      const chart = parentElement
        .closest("[class*=st-key-figure-]")
        ?.querySelector(".js-plotly-plot");
      if (!chart) throw new Error("It has not been drawn yet.");
      const plotly = await loadPlotly(new URL("plotly.min.js", import.meta.url).href);
      return chartFigure(plotly, /** @type {any} */ (chart), kept.about);
    };
    const kept = chartMenus.get(parentElement) ?? {
      menu: saveMenu("Save the chart", figure),
      about,
    };
    chartMenus.set(parentElement, Object.assign(kept, { about }));
    kept.menu.querySelector("button")?.setAttribute("aria-label", `Save the chart: ${about.title}`);
    place(parentElement, kept.menu);
  },
};
