/** The entry point of the exported HTML file, which plays one scene with no server. */

import { Player } from "../player.js";
import { Store } from "../store.js";
import { unpack } from "../unpack.js";

const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";
const bytes = (/** @type {string} */ id) => Uint8Array.from(atob(text(id)), (c) => c.charCodeAt(0));

const { view, step } = JSON.parse(text("place"));
const store = new Store(view, false);
store.step = step;

const scene = await unpack(bytes("scene"));
const player = new Player(store, scene.kind);
document.querySelector("main")?.append(player.root);
player.show(scene);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.show(scene));
