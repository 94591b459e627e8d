/** A picture in space that can be turned by pointer, finger or keyboard. */

/** @import {RemoteControl} from "./types.js" */

import { clamp } from "../dom.js";
import { Memos } from "../stage/memo.js";
import { Easel } from "./parts.js";

const DEGREES_A_PIXEL = 0.5;
/** @type {Record<string, [number, number]>} */
const TURNS = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

/** @type {(camera: number[], by: number[]) => [number, number]} */
export function turned([yaw, pitch], [across, down]) {
  const around = Math.round(yaw + across);
  return [around - 360 * Math.round(around / 360), clamp(Math.round(pitch + down), 0, 90)];
}

export class Space extends Easel {
  #memos = new Memos();

  /**
   * @param {RemoteControl} remote
   * @param {string} name
   */
  constructor(remote, name) {
    const label = `${name}. Drag or use the arrow keys to turn it.`;
    super(remote, { role: "region", "aria-label": label, tabindex: 0, "data-testid": "space" });
    const { root } = this;
    root.classList.add("bl-space");
    root.onpointerdown = ({ clientX, clientY, pointerId, isPrimary }) => {
      if (!isPrimary) return;
      const { camera } = remote.choices();
      root.setPointerCapture(pointerId);
      root.onpointermove = (event) => {
        const by = [event.clientX - clientX, event.clientY - clientY];
        const degrees = by.map((pixels) => pixels * DEGREES_A_PIXEL);
        if (event.isPrimary) remote.choose({ camera: turned(camera, degrees) });
      };
    };
    root.onlostpointercapture = () => (root.onpointermove = null);
    root.onkeydown = (event) => {
      if (!(event.key in TURNS)) return;
      event.preventDefault();
      remote.choose({ camera: turned(remote.choices().camera, TURNS[event.key]) });
    };
  }

  /**
   * Whether the last call had the same inputs and size, so that the picture can stay.
   * @param {unknown[]} inputs
   */
  shows(inputs) {
    let same = true;
    this.#memos.get("picture", [...inputs, this.width, this.height], () => (same = false));
    return same;
  }
}
