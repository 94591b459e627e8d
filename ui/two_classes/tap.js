// Plotly selects the point that was last hovered over, and a finger never hovers, so a tap on the
// landscape would choose the place of the tap before it. This makes each touch hover first.
if (!document.body.dataset.tapsHover) {
  document.body.dataset.tapsHover = "true";
  document.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    if (pointerType === "mouse" || !(target instanceof Element)) return;
    if (target.closest(".st-key-two-landscape")) {
      target.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, bubbles: true }));
    }
  });
}
