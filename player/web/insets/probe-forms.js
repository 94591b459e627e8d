/** The forms that move the probe. */

/** @import {Store} from "../store.js" */

import { el } from "../dom.js";

/**
 * The form that moves the probe without a pointer.
 * @param {Store} store
 */
export function probeForm(store) {
  const inputs = ["x", "y"].map((axis) =>
    el("input", { placeholder: axis, "aria-label": `Probe ${axis}`, autocomplete: "off" }),
  );
  const change = () => {
    const [x, y] = inputs.map((input) => input.value);
    if (x.trim() && y.trim()) store.edit({ kind: "probe", x, y });
  };
  // What was typed stays until the probe moves, so that a refused number can be corrected.
  let shown = "";
  const show = () => {
    const { probe } = store.view;
    if (shown === String(probe)) return;
    shown = String(probe);
    inputs.forEach((input, axis) => {
      const typing = probe && input.matches(":focus") && input.value !== input.defaultValue;
      input.defaultValue = String(probe?.[axis] ?? "");
      if (!typing) input.value = input.defaultValue;
    });
  };
  store.addEventListener("change", show);
  show();
  return el("div", { class: "bl-form", change }, "Click the stage, or type", ...inputs);
}

/**
 * Its like for many columns, which picks a point by its number.
 * @param {Store} store
 */
export function pointForm(store) {
  const input = el("input", { "aria-label": "Point number", autocomplete: "off" });
  input.onchange = () => input.value.trim() && store.edit({ kind: "pick", number: input.value });
  /** @type {number | null | undefined} */
  let shown;
  const show = () => {
    if (shown === store.view.point) return;
    shown = store.view.point;
    input.value = shown === null ? "" : `${shown + 1}`;
  };
  store.addEventListener("change", show);
  show();
  return el("div", { class: "bl-form" }, "Click a point, or type its number", input);
}
