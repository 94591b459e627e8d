/** What leans on Streamlit's own markup, apart from its grids. */

/** @import {Bridge} from "./bridge.js" */

/** Buttons with a key that starts so wait until Python has the step on show. */
const AT_STEP = "[class*=st-key-at-step]";
const MOVES = "[class*=st-key-Up-], [class*=st-key-Down-]";
const PRESENTS = "[class*=st-key-present-] button";

/**
 * The sidebar's buttons for pictures, which the browser paints.
 * @param {(format: import("../figures/save.js").Format) => void} save
 */
export function onSaveButton(save) {
  document.addEventListener("click", ({ target }) => {
    for (const format of /** @type {const} */ (["png", "svg", "gif"])) {
      if (/** @type {Element} */ (target).closest(`.st-key-picture-${format} button`)) save(format);
    }
  });
}

/**
 * Plotly keeps a chart's data and layout on its element.
 * @param {Element} menu
 * @returns {any}
 */
export function chartBeside(menu) {
  const chart = menu.closest("[class*=st-key-figure-]")?.querySelector(".js-plotly-plot");
  if (!chart) throw new Error("It has not been drawn yet.");
  return chart;
}

/** What the menus, sliders and switches of the data and the settings show. */
export function readControls() {
  /** @type {import("./recent.js").Readings} */
  const readings = {};
  for (const box of document.querySelectorAll("[class*=st-key-settings-], [class*=-dataset-]")) {
    const name = box.className.match(/st-key-settings-(\w+)/)?.[1] ?? "data";
    const input = box.querySelector("input:is([role=combobox], [type=range], [type=checkbox])");
    const chosen = box.querySelector("[role=radio][aria-checked=true]");
    if (input instanceof HTMLInputElement) {
      readings[name] = `${input.ariaValueText ?? input.value} ${input.checked}`;
    } else if (chosen) readings[name] = `${chosen.textContent}`;
  }
  return readings;
}

/** @param {() => void} act Before the first frame in which a control may show something else. */
export function onControlUsed(act) {
  for (const kind of ["pointerup", "click", "keydown"]) {
    addEventListener(kind, () => requestAnimationFrame(act), { capture: true });
  }
}

/** @param {Bridge} bridge */
export function joinPage(bridge) {
  const app = document.querySelector("[data-test-connection-state]");
  const watch = () =>
    bridge.setConnected(app?.getAttribute("data-test-connection-state") === "CONNECTED");
  if (app) {
    new MutationObserver(watch).observe(app, { attributeFilter: ["data-test-connection-state"] });
    watch();
  }

  /** @type {string | undefined} The class of a button whose click waits for the step. */
  let held;
  let passing = false;
  const hold = (/** @type {MouseEvent} */ event) => {
    const owner = /** @type {Element} */ (event.target).closest(AT_STEP);
    // The same click may have sent a typed value, and its rerun replaces any file on offer.
    const waits = bridge.behind || bridge.busy || owner?.querySelector(".stDownloadButton");
    if (!owner || passing || !waits) return;
    event.stopPropagation();
    held = [...owner.classList].find((name) => name.startsWith("st-key-"));
    bridge.report();
  };
  document.addEventListener("click", hold, { capture: true });

  // Only the click itself may ask for full screen, long before Python hears of it.
  document.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest(PRESENTS)) bridge.presenter.enter();
  });

  // The keyboard's focus goes along with a lecture's stop that is moved.
  document.addEventListener("click", ({ target }) => {
    const owner = /** @type {Element} */ (target).closest(MOVES);
    const [, way, index] = owner?.className.match(/st-key-(Up|Down)-(\d+)/) ?? [];
    const next = `.st-key-${way}-${Number(index) + (way === "Up" ? -1 : 1)} button`;
    if (way) /** @type {HTMLElement | null} */ (document.querySelector(next))?.focus();
  });

  // ui/shell/app.css styles these, and the browser tests wait on them.
  const root = document.documentElement;
  bridge.addEventListener("state", () => {
    root.dataset.labRun = bridge.run;
    for (const name of /** @type {const} */ (["telling", "behind", "busy"])) {
      root.toggleAttribute(`data-lab-${name}`, bridge[name]);
    }
    if (!held || bridge.busy) return;
    const button = document.getElementsByClassName(held)[0]?.querySelector("button");
    [held, passing] = [undefined, true];
    button?.click();
    passing = false;
  });
}
