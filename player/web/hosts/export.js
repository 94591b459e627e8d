/** The entry point of the exported HTML file, which plays one scene with no server. */

import { fromBase64 } from "../dom.js";
import { Player } from "../views/player.js";
import { Store } from "../store.js";
import { unpack } from "../unpack.js";

const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

const { view, step } = JSON.parse(text("place"));
const store = new Store(view);
store.step = step;

const scene = await unpack(fromBase64(text("scene")));
const player = new Player(store, scene.kind);
document.querySelector("main")?.append(player.root);
player.show(scene);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.show(scene));
