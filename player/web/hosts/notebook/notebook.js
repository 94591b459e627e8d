/** The browser's half of player/hosts/notebook/widgets.py. */

import { el } from "../../dom.js";
import { Player } from "../../player.js";
import { Store } from "../../store.js";
import { unpack } from "../../unpack.js";
import { Playground } from "../playground/playground.js";
import { followTheme } from "./theme.js";

/**
 * anywidget's model.
 * @typedef {object} Widget
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/** @typedef {{parts: HTMLElement[], player: Player, start: () => unknown, end?: () => void}} Content */

/**
 * @param {Widget} widget
 * @param {HTMLElement} place
 * @param {string} styles
 * @returns {Promise<() => void>} What takes it down again.
 */
export async function mount(widget, place, styles) {
  /** @type {Content | null} */
  let content = widget.get("_report") === undefined ? await picture(widget) : lab(widget);
  const frame = el("div", { class: "bl-notebook" }, ...content.parts);
  // In a shadow root, the notebook's styles and ours stay apart, and so do the players' keys.
  const host = el("div", { "data-testid": "boundary-lab" });
  host.attachShadow({ mode: "open" }).append(el("style", {}, styles), frame);
  // To a notebook, keys are commands, such as to delete the cell. Only running and saving pass.
  host.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const command = ctrlKey || metaKey;
    const passes = key === "Enter" ? shiftKey || command : key === "s" && command;
    if (!passes) event.stopPropagation();
  });
  place.append(host);
  // Side by side, widgets share the width evenly.
  Object.assign(place.style, { width: "100%", minWidth: "0" });
  followTheme(host, frame, () => content?.player.store.emit("change"));
  await content.start();
  // A notebook holds on to every view that it has shown, and a player's canvases are large.
  return () => {
    content?.end?.();
    content = null;
    frame.replaceChildren();
  };
}

/** @param {Widget} widget */
function sceneOf(widget) {
  const { buffer, byteOffset, byteLength } = widget.get("_scene");
  return new Uint8Array(/** @type {ArrayBuffer} */ (buffer), byteOffset, byteLength);
}

/**
 * @param {Widget} widget
 * @returns {Promise<Content>}
 */
async function picture(widget) {
  const { view, title } = JSON.parse(widget.get("_message"));
  const scene = await unpack(sceneOf(widget));
  const player = new Player(new Store(view, false), scene.kind);
  const parts = [el("p", { class: "bl-title" }, title), player.root];
  return { parts, player, start: () => player.show(scene) };
}

/**
 * @param {Widget} widget
 * @returns {Content}
 */
function lab(widget) {
  const latest = () => JSON.parse(widget.get("_message"));
  const playground = new Playground(latest(), (report) => {
    // Only a value that has changed is sent, and every report needs an answer.
    widget.set("_report", JSON.stringify({ ...report, unique: Math.random() }));
    widget.save_changes();
  });
  playground.roomy = 1350; // A cell is low, so the stage needs the width more.
  let shown = 0;
  const receive = async () => {
    await undefined; // A notebook may set the message before the scene that came with it.
    const message = latest();
    const same = shown === (shown = message.scene);
    return playground.receive(message, same ? null : sceneOf(widget));
  };
  widget.on("change:_message", receive);
  const { root, player } = playground;
  return {
    parts: [root],
    player,
    start: receive,
    end: () => widget.off("change:_message", receive),
  };
}
