/** The entry points that Streamlit calls, each time a component's data or the theme changes. */

import { chartFigure, loadPlotly } from "../figures/charts.js";
import { mainFigure } from "../figures/players.js";
import { gifServer, save, saveMenu } from "../figures/save.js";
import { Bridge } from "./bridge.js";
import { linkBox } from "./link-box.js";
import { hoverUnderTouch } from "./plotly-touch.js";
import { shelfList } from "./shelf-list.js";
import { keepKeysInOrder } from "./streamlit-grid.js";
import { Mount } from "./streamlit-mount.js";
import { chartBeside, joinPage, onSaveButton } from "./streamlit-page.js";

document.addEventListener("pointerdown", hoverUnderTouch);
keepKeysInOrder();
gifServer.address = new URL("../gif", import.meta.url).href;
onSaveButton((format) => {
  for (const { player } of mounts.values()) {
    if (player?.root.isConnected) save((playing) => mainFigure(player, playing), format);
  }
});

/** @type {(report: object) => void} */
let send;
/** @type {Bridge | undefined} */
let connection;
/** @type {(bridge: Bridge) => void} */
let connect;
/** @type {Promise<Bridge>} */
const connected = new Promise((resolve) => (connect = resolve));
/** @type {(value?: unknown) => void} */
let inboxOpened;
const inboxOpen = new Promise((resolve) => (inboxOpened = resolve));

/**
 * Reports go through a component of their own, which Python reads before it writes its message.
 * @param {{setStateValue: Function}} component
 */
export function inbox({ setStateValue }) {
  send = (report) => setStateValue("report", report);
  inboxOpened();
}

/** @param {{data: import("./bridge.js").Message}} component */
export function bridge({ data }) {
  inboxOpen.then(() => {
    if (!connection) {
      connection = new Bridge(data, (report) => send(report));
      joinPage(connection);
    }
    connection.receive(data);
    if (data.visit) connect(connection);
  });
}

/** @param {{parentElement: HTMLElement}} component */
export function presenter({ parentElement }) {
  connected.then(
    ({ presenter: { root } }) => root.parentNode === parentElement || parentElement.append(root),
  );
}

/** @param {{data: {run: string}}} component */
export function finish({ data }) {
  connected.then((shared) => shared.finished(data.run));
}

/** @type {HTMLElement | undefined} */
let list;
/** @type {ReturnType<typeof linkBox> | undefined} */
let box;

/** @param {{parentElement: HTMLElement}} component */
export function shelf({ parentElement }) {
  connected.then((shared) => {
    list ??= shelfList(shared.shelf);
    if (list.parentNode !== parentElement) parentElement.append(list);
  });
}

/** @param {{parentElement: HTMLElement}} component */
export function link({ parentElement }) {
  connected.then((shared) => {
    box ??= linkBox(shared.address);
    if (box.root.parentNode !== parentElement) parentElement.append(box.root);
    box.show();
  });
}

/** @type {Map<string, {menu: HTMLElement, title: string}>} */
const chartMenus = new Map();

/**
 * The save menu of one of a page's Plotly charts.
 * @param {{data: {name: string, title: string}, parentElement: HTMLElement}} component
 */
export function chartMenu({ data: { name, title }, parentElement }) {
  /** @type {import("../figures/save.js").Source} */
  const figure = async () => {
    const plotly = await loadPlotly(new URL("../plotly.min.js", import.meta.url).href);
    return chartFigure(plotly, chartBeside(kept.menu), { name, title: kept.title });
  };
  const kept = chartMenus.get(name) ?? { menu: saveMenu("Save the chart", figure), title };
  chartMenus.set(name, Object.assign(kept, { title }));
  kept.menu.querySelector("summary")?.setAttribute("aria-label", `Save the chart: ${title}`);
  if (kept.menu.parentNode !== parentElement) parentElement.append(kept.menu);
}

/** @type {Map<string, Mount>} */
const mounts = new Map();

/** @param {{data: Uint8Array<ArrayBuffer>, key: string, parentElement: HTMLElement}} component */
export function player({ data, key, parentElement }) {
  const mount = mounts.get(key) ?? new Mount(connected);
  mounts.set(key, mount);
  mount.receive(data, parentElement);
}
