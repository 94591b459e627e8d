/** The notebook's adapter. Its other half is player/hosts/notebook/widgets.py. */

import { el } from "../../dom.js";
import { Shell } from "../../shell/shell.js";
import { Store } from "../../store.js";
import { unpack } from "../../unpack.js";
import { Player } from "../../views/player.js";
import { followTheme } from "./theme.js";

/**
 * anywidget's model.
 * @typedef {object} Widget
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: unknown) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 * @property {{kernel?: {disposed: Signal} | null}} [widget_manager] Only Jupyter's has a kernel.
 */

/** @typedef {Record<"connect" | "disconnect", (listener: () => void) => void>} Signal */
/** @typedef {{parts: HTMLElement[], store: Store, start: () => unknown, end?: () => void}} Content */

/**
 * @param {Widget} widget
 * @param {HTMLElement} place
 * @param {string} styles
 * @returns {Promise<() => void>} What takes it down again.
 */
export async function mount(widget, place, styles) {
  /** @type {Content | null} */
  let content = widget.get("_answer") === undefined ? await picture(widget) : lab(widget);
  const surface = el("div", { class: "bl-notebook" }, ...content.parts);
  // In a shadow root, the notebook's styles and ours stay apart, and so do the players' keys.
  const holder = el("div", { "data-testid": "boundary-lab" });
  holder.attachShadow({ mode: "open" }).append(el("style", {}, styles), surface);
  // To a notebook, keys are commands, such as to delete the cell. Only running and saving pass.
  holder.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const command = ctrlKey || metaKey;
    const passes = key === "Enter" ? shiftKey || command : key === "s" && command;
    if (!passes) event.stopPropagation();
  });
  place.append(holder);
  // Side by side, widgets share the width evenly.
  Object.assign(place.style, { width: "100%", minWidth: "0" });
  const stopFollowing = followTheme(holder, surface, () => content?.store.emit("change"));
  await content.start();
  // A notebook holds on to every view that it has shown, and a player's canvases are large.
  return () => {
    stopFollowing();
    content?.end?.();
    content = null;
    surface.replaceChildren();
  };
}

/** @param {DataView<ArrayBuffer>} view */
const bytesOf = ({ buffer, byteOffset, byteLength }) =>
  new Uint8Array(buffer, byteOffset, byteLength);

/**
 * @param {Widget} widget
 * @returns {Promise<Content>}
 */
async function picture(widget) {
  const { view, title } = JSON.parse(widget.get("_message"));
  const [scene, store] = [await unpack(bytesOf(widget.get("_scene"))), new Store(view)];
  const player = new Player(store, scene.kind);
  const parts = [el("p", { class: "bl-title" }, title), player.root];
  return { parts, store, start: () => player.show(scene) };
}

/**
 * @param {Widget} widget
 * @returns {Content}
 */
function lab(widget) {
  const shell = new Shell({
    lab: widget.get("_name"),
    silence:
      "Python is not answering. A cell may be running; if the kernel has stopped, run this cell again.",
    // As a message, because Jupyter stops sending a widget's values for good once one is lost.
    send: (request) => widget.send(request),
  });
  const { connection, store, root } = shell;
  const work = () => JSON.stringify([shell.state.record, shell.state.bar, shell.state.settings]);
  // marimo runs the cells that use a widget again only when the browser sets one of its values.
  // What those cells assign must not run them once more. They have ended when Python has counted
  // the change, and has answered a request that was sent after that.
  const receive = async () => {
    shell.notices.status = null;
    const reacting = connection.busy || widget.get("_changes") !== widget.get("_counted");
    const [counts, before] = [connection.actions.length || !reacting, work()];
    await connection.receive(bytesOf(widget.get("_answer")));
    if (!counts || work() === before) return;
    widget.set("_changes", widget.get("_changes") + 1);
    widget.save_changes();
  };
  /** @param {{words: string, fraction: number}} progress */
  const working = (progress) => {
    shell.notices.status = progress;
    shell.render();
  };
  const stopped = () => {
    connection.close();
    const { tab, failures } = shell.keeper;
    const kept = tab.isStored && !failures.size ? "is kept" : "could not all be kept";
    const words = `The kernel has stopped. Run this cell again to go on; what you drew ${kept}.`;
    shell.notices.status = { words, fraction: null };
    root.dataset.stopped = "";
    for (const part of root.children) part.toggleAttribute("inert", !part.matches(".bl-notices"));
    store.emit("pause");
    shell.render();
  };
  const listeners = Object.entries({
    "change:_answer": receive,
    "change:_counted": () => connection.flush(),
    "msg:custom": working,
    comm_live_update: stopped,
  });
  for (const [event, listener] of listeners) widget.on(event, listener);
  // Jupyter tells its widgets of a restart, but not that the kernel has been shut down.
  const shutDown = widget.widget_manager?.kernel?.disposed;
  shutDown?.connect(stopped);
  const end = () => {
    connection.close();
    shutDown?.disconnect(stopped);
    for (const [event, listener] of listeners) widget.off(event, listener);
  };
  return { parts: [root], store, start: receive, end };
}
