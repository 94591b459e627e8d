/** The four explorations: the row that opens them, the open one's panel, and its marks on the stage. */

/** @import {Model, Place, Scene, Theme} from "../types.js" */
/** @import {Stage} from "../stage/stage.js" */
/** @import {Drag, Exhibit, Exploration, Frame, Host, Offer} from "./types.js" */

import { clamp, el, freshPen, iconButton, setPressed, setText } from "../dom.js";
import { Beat } from "./beat.js";
import { Convexity } from "./convexity.js";
import { Lift } from "./lift.js";
import { button } from "./parts.js";
import { Surfaces } from "./surfaces.js";

/** @type {Record<string, [string, string]>} */
const NAMES = {
  beat: ["Beat the machine", "Drag the boundaries yourself"],
  surfaces: ["Score surfaces", "See each class's score as a height"],
  lift: ["The lift", "See a curved boundary as a flat plane"],
  convexity: ["Convexity", "Follow the scores along a segment"],
};

export class Explorer {
  #title = el("strong");
  #body = el("div", { class: "bl-exhibit" });
  #reason = el("p");
  #marks = el("canvas", { "data-testid": "exploration-marks" });
  /** @type {Frame<any> | null} */
  #frame = null;
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Drag | null} */
  #drag = null;

  /**
   * @param {Host} host
   * @param {Stage} stage
   * @param {() => boolean} free Whether presses on the stage are not wanted for drawing.
   */
  constructor(host, stage, free) {
    this.host = host;
    this.stage = stage;
    const convexity = new Convexity(host);
    /** @type {Record<string, Exhibit<any>>} */
    this.exhibits = {
      beat: new Beat(host),
      surfaces: new Surfaces(host),
      lift: new Lift(host),
      convexity,
    };
    this.buttons = Object.entries(NAMES).map(([name, [label, help]]) => {
      const toggle = () => host.choose({ explore: host.choices().explore === name ? "" : name });
      return Object.assign(button(label, toggle, help), { name });
    });
    const group = { class: "bl-explore", role: "group", "aria-label": "Explore" };
    this.menu = el("div", group, ...this.buttons);
    this.accept = button("", () => {
      if (this.#exhibit === convexity) convexity.pin();
      if (this.#offer) host.changeSettings(this.#offer.changes);
    });
    const close = iconButton("remove", "Close", () => host.choose({ explore: "" }));
    this.panel = el(
      "div",
      { class: "bl-exploration", "data-testid": "exploration" },
      el("div", { class: "bl-row bl-exploration-head" }, this.#title, close),
      this.#body,
      el("div", { class: "bl-offer" }, this.#reason, this.accept),
    );
    stage.plot.append(this.#marks);
    this.#listen(free);
  }

  get #exhibit() {
    return this.#frame ? this.exhibits[this.host.choices().explore] : undefined;
  }

  /**
   * Call before the stage draws.
   * @param {Scene} scene
   * @param {Exploration | undefined} sent
   * @param {number} step
   * @param {Theme} theme
   * @returns {Model | null} The model for the stage to show.
   */
  prepare(scene, sent, step, theme) {
    const { model } = scene.panels[0];
    const choices = this.host.choices();
    const { explore } = choices;
    const ready = sent?.name === explore ? sent : null;
    const { viewport } = this.stage;
    const [numbers, playing] = [ready?.numbers, this.host.playing()];
    this.#frame =
      model && numbers ? { scene, model, numbers, choices, step, playing, theme, viewport } : null;
    this.#offer = ready?.offer ?? null;

    for (const each of this.buttons) setPressed(each, each.name === explore);
    this.panel.hidden = !explore;
    setText(this.#title, NAMES[explore]?.[0] ?? "");
    const waiting = model ? "Working…" : "There is no model yet.";
    setText(this.#reason, this.#offer?.reason ?? (this.#frame ? "" : waiting));
    setText(this.accept, this.#offer?.button ?? "");
    this.accept.hidden = !this.#offer || !this.host.online;
    const root = this.#exhibit?.root ?? null;
    if (this.#body.firstChild !== root) this.#body.replaceChildren(root ?? "");
    this.#body.hidden = !root;
    this.stage.plot.classList.toggle("bl-grabbing", Boolean(this.#exhibit?.grab));
    return (this.#frame && this.#exhibit?.model?.(this.#frame)) ?? model;
  }

  /** Call after the stage has drawn. */
  draw() {
    const [frame, exhibit, { viewport }] = [this.#frame, this.#exhibit, this.stage];
    this.#marks.hidden = !exhibit?.mark;
    if (!frame || !exhibit) return;
    frame.viewport = viewport;
    exhibit.draw(frame);
    if (!exhibit.mark) return;
    const pen = freshPen(this.#marks, viewport.width, viewport.height, frame.theme.density);
    pen.lineCap = "round";
    exhibit.mark(pen, frame);
  }

  /**
   * A press that the exhibit takes never reaches the stage's own tools.
   * @param {() => boolean} free
   */
  #listen(free) {
    const { plot } = this.stage;
    /** @type {(event: PointerEvent) => Place} */
    const pixel = ({ clientX, clientY }) => {
      const { left, top, width, height } = plot.getBoundingClientRect();
      return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
    };
    const press = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0 || !event.isPrimary || !this.host.online || !free()) return;
      this.#drag = (this.#frame && this.#exhibit?.grab?.(pixel(event), this.#frame)) ?? null;
      if (!this.#drag) return;
      event.stopImmediatePropagation();
      plot.setPointerCapture(event.pointerId);
      plot.classList.add("bl-dragging");
    };
    const move = (/** @type {PointerEvent} */ event) => {
      if (event.isPrimary) this.#drag?.(pixel(event));
    };
    plot.addEventListener("pointerdown", press, { capture: true });
    plot.addEventListener("pointermove", move, { capture: true });
    plot.addEventListener("lostpointercapture", () => {
      this.#drag = null;
      plot.classList.remove("bl-dragging");
    });
  }
}
