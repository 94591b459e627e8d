/** The explorations: the menu that opens them, the open one's panel, and its marks on the stage. */

/** @import {Model, Place, Scene, Theme} from "../types.js" */
/** @import {Player} from "./player.js" */
/** @import {Drag, Exhibit, Moment, RemoteControl, Offer, Open} from "./types.js" */

import { Menu } from "../controls/menu.js";
import { clamp, el, freshPen, iconButton, setPressed, setText } from "../dom.js";
import { explorationFigure } from "./exploration-figure.js";
import { onPaper } from "./player-figure.js";
import { saveMenu } from "../figures/save.js";
import { button } from "./parts.js";

/** @type {[number, number]} */
const CAMERA = [25, 30];
/** @type {Record<string, new (remote: RemoteControl) => Exhibit<any>>} */
const EXHIBITS = {};

/**
 * Each file in explorations/ calls this, with its name in player/scenes/explorations.py.
 * @param {string} name
 * @param {new (remote: RemoteControl) => Exhibit<any>} exhibit
 */
export function register(name, exhibit) {
  EXHIBITS[name] = exhibit;
}

export class Explorer {
  #title = el("strong");
  #body = el("div", { class: "bl-exhibit" });
  #reason = el("p");
  #choices = new Menu(
    "bl-explore",
    el("button", { title: "Look at the model in other ways" }, "Explore"),
  );
  /** @type {Record<string, Exhibit<any>>} */
  #exhibits = {};
  #marks = el("canvas", { "data-testid": "exploration-marks" });
  /** @type {Moment<any> | null} */
  #moment = null;
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Drag | null} */
  #drag = null;

  /**
   * @param {Player} player
   * @param {() => void} redraw
   */
  constructor(player, redraw) {
    const remote = (this.remote = remoteFor(player, redraw));
    const stage = (this.stage = player.stage);
    this.menu = this.#choices.root;
    this.toggle = (/** @type {string} */ name) => {
      this.#choices.close();
      player.tools.choose("look");
      // Each view in space starts from the usual place, not from where the last one was turned.
      remote.choose({ explore: remote.choices().explore === name ? "" : name, camera: CAMERA });
      player.reveal(".bl-transport");
    };
    this.accept = button("", () => {
      this.#exhibit?.beforeOffer?.();
      if (this.#offer) remote.edit(this.#offer.action);
    });
    const close = iconButton("remove", "Close", () => remote.choose({ explore: "" }));
    /** @type {import("../figures/save.js").FigureMaker} */
    const figure = (playing) => {
      if (!this.open) throw new Error("It has not been drawn yet.");
      return explorationFigure(onPaper(player), this.open, playing);
    };
    this.saving = saveMenu("Save the exploration", figure, true);
    this.panel = el(
      "div",
      { class: "bl-exploration", "data-testid": "exploration" },
      el("div", { class: "bl-row bl-exploration-head" }, this.#title, this.saving, close),
      this.#body,
      el("div", { class: "bl-offer" }, this.#reason, this.accept),
    );
    stage.plot.append(this.#marks);
    this.#listen(() => player.tools.tool === "look");
  }

  get #exhibit() {
    const { explore } = this.remote.choices();
    return this.#moment
      ? (this.#exhibits[explore] ??= new EXHIBITS[explore](this.remote))
      : undefined;
  }

  /** @returns {Open | null} The exploration on show, if its numbers have come. */
  get open() {
    const [moment, exhibit] = [this.#moment, this.#exhibit];
    return moment && exhibit ? { title: `${this.#title.textContent}`, exhibit, moment } : null;
  }

  /**
   * Call before the stage draws.
   * @param {Scene} scene
   * @param {number} step
   * @param {Theme} theme
   * @returns {Model | null} The model for the stage to show.
   */
  prepare(scene, step, theme) {
    const sent = scene.exploration;
    const { model } = scene.panels[0];
    const choices = this.remote.choices();
    const { explore } = choices;
    const ready = sent?.name === explore ? sent : null;
    const { viewport } = this.stage;
    const [numbers, playing] = [ready?.numbers, this.remote.playing()];
    this.#moment =
      model && numbers ? { scene, model, numbers, choices, step, playing, theme, viewport } : null;
    this.#offer = ready?.offer ?? null;

    const listed = scene.explorations ?? [];
    if (`${listed}` !== this.#choices.panel.dataset.listed) this.#list(listed);
    for (const each of this.#choices.panel.querySelectorAll("button")) {
      setPressed(each, each.name === explore);
      each.hidden = !this.remote.online && each.name !== sent?.name;
    }
    this.menu.hidden = !listed.length || (!this.remote.online && !sent);
    this.panel.hidden = !explore;
    setText(this.#title, listed.find(([name]) => name === explore)?.[1] ?? "");
    const unknown =
      explore && !(explore in EXHIBITS) && `There is no exploration named “${explore}”.`;
    const waiting = model ? unknown || "Working…" : "There is no model yet.";
    setText(this.#reason, this.#offer?.reason ?? (this.#moment ? "" : waiting));
    setText(this.accept, this.#offer?.button ?? "");
    this.accept.hidden = !this.#offer?.button || !this.remote.online;
    const root = this.#exhibit?.root ?? null;
    if (this.#body.firstChild !== root) this.#body.replaceChildren(root ?? "");
    this.#body.hidden = this.saving.hidden = !root;
    this.stage.plot.classList.toggle("bl-grabbing", Boolean(this.#exhibit?.grab));
    return (this.#moment && this.#exhibit?.model?.(this.#moment)) ?? model;
  }

  /** @param {[string, string, string][]} explorations */
  #list(explorations) {
    this.#choices.panel.dataset.listed = `${explorations}`;
    const buttons = explorations.map(([name, label, help]) => {
      const named = { name, "aria-label": label, "aria-description": help };
      const attributes = { type: "button", ...named, click: () => this.toggle(name) };
      return el("button", attributes, label, el("small", { "data-help": help }));
    });
    this.#choices.panel.replaceChildren(...buttons);
  }

  /** Call after the stage has drawn. */
  draw() {
    const [moment, exhibit, { viewport }] = [this.#moment, this.#exhibit, this.stage];
    this.#marks.hidden = !exhibit?.mark;
    if (!moment || !exhibit) return;
    moment.viewport = viewport;
    exhibit.draw(moment);
    if (!exhibit.mark) return;
    const pen = freshPen(this.#marks, viewport.width, viewport.height, moment.theme.density);
    pen.lineCap = "round";
    exhibit.mark(pen, moment);
  }

  /**
   * A press that the exhibit takes never reaches the stage's own tools.
   * @param {() => boolean} free Whether presses are not wanted for drawing.
   */
  #listen(free) {
    const { plot } = this.stage;
    /** @type {(event: PointerEvent) => Place} */
    const pixel = ({ clientX, clientY }) => {
      const { left, top, width, height } = plot.getBoundingClientRect();
      return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
    };
    const press = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0 || !event.isPrimary || !this.remote.online || !free()) return;
      this.#drag = (this.#moment && this.#exhibit?.grab?.(pixel(event), this.#moment)) ?? null;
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

/**
 * @param {Player} player
 * @param {() => void} redraw
 * @returns {RemoteControl}
 */
function remoteFor({ store, transport, stage }, redraw) {
  return {
    online: store.online,
    choices: () => store.view,
    choose(changes) {
      store.setView(changes);
      if (changes.hand || changes.segment) store.emit("drag");
    },
    edit: (edit) => store.edit(edit),
    changeSettings: (values) => store.edit({ kind: "settings", values }),
    playing: () => transport.playing,
    paintedAt: ([x, y]) =>
      stage.regions.classAt(x / stage.viewport.width, y / stage.viewport.height),
    redraw,
    replay() {
      transport.seek(0, false);
      transport.toggle();
    },
  };
}
