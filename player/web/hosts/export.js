/** The entry point of the exported HTML file, which plays one scene with no server. */

import { fromBase64, pageData } from "../dom.js";
import { Player } from "../views/player.js";
import { Store } from "../store.js";
import { unpack } from "../unpack.js";

const { view, step } = pageData("place");
const store = new Store(view);
store.step = step;

const scene = await unpack(fromBase64(pageData("scene")));
const player = new Player(store, scene.kind);
document.querySelector("main")?.append(player.root);
player.show(scene);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.show(scene));
