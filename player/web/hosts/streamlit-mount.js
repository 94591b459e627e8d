/** A player on a Streamlit page. It outlives its element, so a remount never flashes blank. */

/** @import {Bridge} from "./bridge.js" */
/** @import {Scene} from "../types.js" */

import { Player } from "../player.js";
import { unpack } from "../unpack.js";
import { Recent } from "./recent.js";
import { onControlUsed, readControls } from "./streamlit-page.js";

/** @typedef {{bytes: Uint8Array, scene: Scene}} Unpacked */

const MOST_REMEMBERED_BYTES = 500_000;

export class Mount {
  /** @type {Player | undefined} */
  player;
  /** @type {Uint8Array | undefined} */
  #latest;
  /** @type {Unpacked | undefined} The server's. */
  #received;
  /** @type {Unpacked | undefined} The server's, or a recent one in its place. */
  #shown;
  /** @type {Recent<Unpacked>} */
  #recent = new Recent();
  /** The rerun whose scene was last remembered. */
  #run = "";

  /** @param {Promise<Bridge>} connected */
  constructor(connected) {
    this.connected = connected;
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {HTMLElement} parent
   */
  async receive(bytes, parent) {
    this.#latest = bytes;
    this.player?.root.setAttribute("aria-busy", "true");
    const [known] = [this.#shown, this.#received].filter((one) => one && same(one.bytes, bytes));
    const [scene, bridge] = await Promise.all([known?.scene ?? unpack(bytes), this.connected]);
    if (this.#latest !== bytes) return;
    const { root } = (this.player ??= this.#create(bridge, scene));
    if (root.parentNode !== parent) {
      parent.append(root);
      this.#shown = undefined;
    }
    this.#show((this.#received = known ?? { bytes, scene }));
    root.removeAttribute("aria-busy");
    this.#remember(bridge);
  }

  /**
   * @param {Bridge} bridge
   * @param {Scene} scene
   */
  #create(bridge, { kind }) {
    if (kind === "playground") {
      // After the components of the same rerun have all been called.
      bridge.addEventListener("state", () => setTimeout(() => this.#remember(bridge)));
      onControlUsed(() => this.#recall(bridge));
    }
    return new Player(bridge.store, kind);
  }

  /** @param {Unpacked} unpacked */
  #show(unpacked) {
    if (unpacked !== this.#shown) this.player?.show(unpacked.scene);
    this.#shown = unpacked;
  }

  /** @param {Bridge} bridge */
  #remember(bridge) {
    const received = this.#received;
    if (!received || !this.#atRest(bridge) || bridge.run === this.#run) return;
    this.#show(received); // The server may have refused the change that a recent scene stood for.
    if (received.scene.kind !== "playground" || received.bytes.length > MOST_REMEMBERED_BYTES)
      return;
    this.#run = bridge.run;
    this.#recent.remember(bridge.message.query, readControls(), received);
  }

  /** @param {Bridge} bridge */
  #recall(bridge) {
    if (!this.#atRest(bridge) || bridge.run !== this.#run) return;
    const found = this.#recent.find(readControls());
    if (found) this.#show(found);
  }

  /** @param {Bridge} bridge */
  #atRest(bridge) {
    const root = this.player?.root;
    return root?.isConnected && !root.ariaBusy && !bridge.busy;
  }
}

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} */
const same = (one, other) =>
  one.length === other.length && one.every((byte, i) => byte === other[i]);
