/** The player: lays out its parts, and redraws them at most once each time the screen refreshes. */

/** @import {ClassStyle, Dot, Edit, Place, Scene, Theme} from "../types.js" */
/** @import {Store} from "../store.js" */

import { Agreement } from "../controls/agreement.js";
import { Comparison } from "./comparison.js";
import { el, iconButton, listenWeakly } from "../dom.js";
import { Explorer } from "./explorer.js";
import { sameDots, withEdits } from "../stage/pending.js";
import { listenForKeys } from "../controls/keys.js";
import { isPhone, layoutFor } from "./layout.js";
import { Legend } from "../controls/legend.js";
import { Pointer } from "../controls/pointer.js";
import { saveMenu } from "../figures/save.js";
import { panelCaption } from "../figures/stages.js";
import { mainFigure } from "./player-figure.js";
import { Side } from "./side.js";
import { Stage, loneName } from "../stage/stage.js";
import { Story } from "../controls/story.js";
import { atStop, pendingStop } from "../controls/threshold.js";
import { Tools } from "../controls/tools.js";
import { ShowMenu } from "../controls/show.js";
import { Transport } from "../controls/transport.js";

/** Region pixels to a CSS pixel: at rest, and while moving as the machine falls behind. */
const SHARP = 2;
const MOVING = [1, 0.75, 0.5, 0.35];
const SHARPEN_MS = 150;
const LATE_MS = 25;

export class Player {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Scene | undefined} The same, unless a dragged threshold is ahead of Python. */
  #sent;
  #stop = -1;
  /** @type {Dot[]} */
  dots = [];
  /** @type {ClassStyle[]} */
  painted = [];
  /** Under the play controls, for a host to fill. */
  slot = el("div", { class: "bl-slot" });
  agreement = new Agreement();
  /** @type {Theme} */
  #theme = { background: "", text: "", font: "", size: 0, density: 1 };
  /** @type {Edit | null} */
  #stroke = null;
  /** @type {unknown[]} */
  #dotsFrom = [];
  #stale = true;
  #requested = false;
  #lastDrawnAt = 0;
  #sharpen = 0;
  #coarseness = 0;
  #lateness = 0;

  /**
   * @param {Store} store
   * @param {Scene["kind"]} kind
   */
  constructor(store, kind) {
    this.store = store;
    this.editable = kind === "playground" && store.online;
    const attributes = { class: `bl-player bl-${kind}`, "data-testid": "player", tabindex: -1 };
    const root = (this.root = el("div", attributes));
    this.stage = new Stage();
    this.pointer = new Pointer(this, this.stage);
    const present = iconButton(
      "present",
      "Present",
      () => this.#present(),
      "Full screen, large type",
    );
    present.hidden = store.online || !document.fullscreenEnabled;
    const moved = () => {
      root.dataset.sharp = "false";
      this.#request();
    };
    this.transport = new Transport(store, moved, [present], kind === "step");
    this.tools = new Tools(store);
    this.showMenu = new ShowMenu(store);
    this.legend = new Legend(store, this.editable ? this.tools : null);
    const home = kind === "playground";
    this.story = home ? new Story(store) : null;
    this.side = home ? new Side(this) : null;
    this.explorer = home ? new Explorer(this, () => this.#request()) : null;
    this.comparison = kind === "compare" ? new Comparison(this) : null;

    // With a shell around it, that has the Present button and saves the pictures.
    const animated = kind !== "still";
    const saving = saveMenu("Save picture", (playing) => mainFigure(this, playing), animated);
    const views = [this.showMenu.root, this.explorer?.menu ?? "", store.online ? "" : saving];
    const picture = this.comparison?.root ?? this.stage.root;
    root.append(
      this.editable ? this.tools.root : "",
      el(
        "div",
        { class: "bl-head" },
        this.legend.classes.root,
        el("div", { class: "bl-views" }, ...views),
      ),
      picture,
      animated ? this.transport.root : "",
      el("div", { class: "bl-foot" }, this.agreement.root, this.story?.root ?? "", this.legend.key),
      this.slot,
    );
    if (animated) listenForKeys(this);
    else this.legend.key.before(this.stage.note); // It stays, so it must not cover any point.
    if (this.side && this.explorer)
      root.append(el("div", { class: "bl-beside" }, this.side.root, this.explorer.panel));
    store.addEventListener("change", () => this.#refresh());
    const observer = new ResizeObserver(() => this.#refresh());
    for (const part of [root, picture]) observer.observe(part);
    listenWeakly(root, window, "resize", () => this.#refresh());
  }

  get step() {
    return this.transport.step;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} [play] Whether it starts playing from its first step.
   */
  show(scene, play = false) {
    const { points, panels } = scene;
    if (this.editable && !points.length && this.scene?.points.length !== 0)
      this.tools.choose("spray");
    if (panels[0].model?.weights.length !== this.scene?.panels[0].model?.weights.length) {
      this.#coarseness = 0;
    }
    this.scene = this.#sent = scene;
    this.#stop = -1;
    this.transport.update(scene);
    if (play) this.transport.playFromStart();
    this.#stale = true;
    this.#draw(MOVING[this.#coarseness]);
    this.root.dispatchEvent(new Event("boundary-lab:scene", { bubbles: true }));
  }

  /** @param {Edit | null} stroke The edit being made, while the pointer is down. */
  setStroke(stroke) {
    this.#stroke = stroke && { ...stroke };
    this.#request();
  }

  /**
   * @param {Place} place
   * @param {Dot | null} dot
   */
  click(place, dot) {
    const { scene, store } = this;
    const point = dot && scene ? scene.rows[dot.index] : null;
    // A table's row can be more than its place, and then a click near one picks it.
    const probed = scene?.cells ? { point, probe: dot ? null : place } : { probe: place };
    if (this.editable) {
      store.setView({ ...probed, tab: "probe" });
      this.reveal(".bl-lower");
    } else if (this.comparison && store.online) store.setView(probed);
    else if (scene?.kind === "step" && dot) store.setView({ point });
  }

  /** @param {string} part Its selector. On a phone it may be off the screen, and is scrolled to. */
  reveal(part) {
    if (!this.root.hasAttribute("data-phone")) return;
    // By the next frame it has been laid out.
    requestAnimationFrame(() =>
      this.root.querySelector(part)?.scrollIntoView({ block: "nearest" }),
    );
  }

  #present() {
    // Left on the button that was pressed, Space would press it again instead of playing.
    this.root.focus({ preventScroll: true });
    return document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen();
  }

  /** Something other than the step has changed. */
  #refresh() {
    this.#stale = true;
    this.root.dataset.pending = String(this.store.edits.length);
    this.#request();
  }

  #request() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame((now) => {
      const { transport } = this;
      if (transport.playing && !this.root.isConnected) transport.seek(this.step);
      const moving = () => transport.moving && !this.store.held;
      if (moving() && this.#lastDrawnAt) {
        if (transport.playing) this.#keepUp(now - this.#lastDrawnAt);
        transport.advance(now - this.#lastDrawnAt);
      }
      this.#lastDrawnAt = moving() ? now : 0;
      this.#requested = false;
      this.#followThreshold();
      const resting = !transport.moving && this.#isSharp();
      this.#draw(resting ? SHARP : MOVING[this.#coarseness]);
      if (moving()) this.#request();
    });
  }

  /** What the last sharp picture showed, so that a redraw of the same does not blur it. */
  /** @type {unknown[]} */
  #sharpFor = [];

  get #subject() {
    return [this.scene, this.step, this.store.view.zoom, this.root.offsetWidth];
  }

  #isSharp() {
    return this.#subject.every((part, i) => part === this.#sharpFor[i]);
  }

  /**
   * Paint more coarsely once pictures keep coming late.
   * @param {number} elapsed
   */
  #keepUp(elapsed) {
    this.#lateness = Math.max(0, this.#lateness + (elapsed > LATE_MS ? 1 : -0.1));
    if (this.#lateness < 3) return;
    this.#lateness = 0;
    this.#coarseness = Math.min(this.#coarseness + 1, MOVING.length - 1);
  }

  /** At the last step, a scene holds what every stop of the threshold's slider would show. */
  #followThreshold() {
    const sent = this.#sent;
    const stop = sent && this.step === sent.last ? pendingStop(sent, this.store) : -1;
    if (!sent || stop === this.#stop) return;
    this.scene = stop < 0 ? sent : atStop(sent, stop);
    this.#stop = stop;
    this.#stale = true;
  }

  /** @param {number} scale */
  #draw(scale) {
    this.#followThreshold();
    const { scene, store, step, root, stage, comparison, transport } = this;
    if (!scene || !root.isConnected) return;
    // A chapter's numbers are those of whole steps, so its picture does not glide between them.
    const position = this.#inChapter ? step : transport.position;
    const describe = this.#stale || !transport.playing;
    if (this.#stale) this.#update(scene);
    this.#stale = false;

    const drawing = this.tools.tool !== "look";
    const inputs = [this.#sent, store.edits, this.#stroke, drawing];
    if (inputs.some((input, i) => input !== this.#dotsFrom[i])) {
      const edits = this.#stroke ? [...store.edits, this.#stroke] : store.edits;
      const { dots, painted } = withEdits(scene, this.editable ? edits : [], drawing);
      // New dots are painted again, and that would hold up an action on its way to Python.
      if (this.#sent !== this.#dotsFrom[0] || !sameDots(dots, this.dots)) this.dots = dots;
      this.painted = painted;
      this.#dotsFrom = inputs;
    }
    const picture = {
      scene,
      view: store.view,
      dots: this.dots,
      painted: this.painted,
      step,
      position,
      scale,
      theme: this.#theme,
    };
    if (comparison) {
      comparison.draw(picture, describe);
    } else {
      const [{ model, title, notice }] = scene.panels;
      stage.draw(picture, this.explorer?.prepare(scene, step, this.#theme) ?? model);
      this.explorer?.draw();
      this.story?.draw(scene, step, stage.model !== model);
      if (describe) stage.describe(picture, title, scene.total || !this.dots.length ? notice : "");
      this.pointer.tooltip.update();
    }
    transport.render();
    this.agreement.draw(scene, step);
    this.legend.seek(scene, comparison ? null : stage.model, position);
    if (!store.view.explore) this.side?.seek(step, position);
    if (describe)
      root.dataset.points = String(scene.total + this.dots.length - scene.labels.length);
    root.dataset.step = String(scene.steps[step]);
    root.dataset.sharp = String(scale === SHARP && !transport.moving);

    clearTimeout(this.#sharpen);
    this.#sharpFor = scale === SHARP ? this.#subject : [];
    if (scale !== SHARP && !transport.moving) {
      this.#sharpen = setTimeout(() => transport.moving || this.#draw(SHARP), SHARPEN_MS);
    }
  }

  /** A chapter of Start here has only the stage and its own panel. */
  get #inChapter() {
    return this.editable && this.store.view.explore.startsWith("start_");
  }

  /** @param {Scene} scene */
  #update(scene) {
    const { store, root } = this;
    const layout = this.#inChapter ? "start" : layoutFor(scene.kind, root.offsetWidth, window);
    root.dataset.layout = layout;
    root.toggleAttribute("data-phone", scene.kind === "playground" && isPhone(layout));
    root.toggleAttribute("data-exploring", Boolean(this.explorer && store.view.explore));
    const style = getComputedStyle(root);
    const theme = {
      background: style.backgroundColor,
      text: style.color,
      font: style.fontFamily,
      size: parseFloat(style.fontSize),
      density: devicePixelRatio,
    };
    if (JSON.stringify(theme) !== JSON.stringify(this.#theme)) this.#theme = theme;
    root.dataset.pending = String(store.edits.length);
    root.toggleAttribute("data-projected", Boolean(scene.projection));
    this.tools.update(!scene.cells);
    this.legend.update(scene);
    this.agreement.draw(scene, this.step);
    this.showMenu.update(scene);
    root.dataset.tool = this.tools.tool;
    if (this.side) this.side.root.hidden = Boolean(store.view.explore);
    if (!store.view.explore) this.side?.update(scene, this.#theme, this.step);
    this.comparison?.update(scene, this.#theme);
    // Compared stages must be of one size, so each leaves room for the longest words of any.
    const stages = this.comparison?.stages ?? [this.stage];
    const picture = { scene, view: store.view };
    const headings = scene.panels.map(({ model }, i) => {
      const caption = this.comparison
        ? panelCaption(scene, i, this.step)
        : loneName(picture, model);
      return stages[i].heading.height(picture, model, caption);
    });
    for (const stage of stages) stage.measure(scene, this.#theme, Math.max(...headings));
  }
}
