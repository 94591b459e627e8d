/** The entry points that Streamlit calls, each time a component's data or the theme changes. */

import { Bridge } from "./bridge.js";
import { Player } from "../player.js";
import { hoverUnderTouch } from "./plotly-touch.js";
import { unpack } from "../unpack.js";

export { keeper } from "./bridge.js";

document.addEventListener("pointerdown", hoverUnderTouch);

/** @type {Bridge | undefined} */
let connection;
/** @type {(store: import("../store.js").Store) => void} */
let connected;
/** @type {Promise<import("../store.js").Store>} */
const store = new Promise((resolve) => (connected = resolve));

/** @param {{data: import("./bridge.js").Message, setStateValue: Function}} component */
export function bridge({ data, setStateValue }) {
  connection ??= new Bridge(data);
  connection.receive(data, (report) => setStateValue("report", report));
  connected(connection.store);
}

/**
 * Players outlive their mounts, so one that Streamlit moves or remounts never flashes blank.
 * @type {Map<string, {player?: Player, latest?: object}>}
 */
const mounts = new Map();

/** @param {{data: Uint8Array<ArrayBuffer>, key: string, parentElement: HTMLElement}} component */
export function player({ data, key, parentElement }) {
  const mount = mounts.get(key) ?? {};
  mounts.set(key, mount);
  mount.latest = data;
  mount.player?.root.setAttribute("aria-busy", "true");
  Promise.all([unpack(data), store]).then(([scene, shared]) => {
    if (mount.latest !== data) return;
    mount.player ??= new Player(shared, scene.kind);
    if (mount.player.root.parentNode !== parentElement) parentElement.append(mount.player.root);
    mount.player.show(scene);
    mount.player.root.removeAttribute("aria-busy");
  });
}
