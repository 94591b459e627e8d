/**
 * Plotly selects the point that was last hovered over, and a finger never hovers, so a tap on a
 * chart would choose the place of the tap before it. This makes each touch hover first.
 * @param {PointerEvent} event
 */
export function hoverUnderTouch({ target, pointerType, clientX, clientY }) {
  if (pointerType !== "mouse" && target instanceof Element && target.closest(".js-plotly-plot")) {
    target.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
  }
}
