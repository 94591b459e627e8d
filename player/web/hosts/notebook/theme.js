/** Takes the notebook's background, and colours and type to suit, in any notebook program. */

import { context, el } from "../../dom.js";

/** Below this width, as in marimo's usual column, the type is smaller. */
const NARROW = 850;

/**
 * @param {HTMLElement} holder It inherits the notebook's text colour.
 * @param {HTMLElement} surface Receives the theme.
 * @param {() => void} changed
 * @returns {() => void} What ends the following.
 */
export function followTheme(holder, surface, changed) {
  const update = () => {
    if (!holder.isConnected) return;
    const [red, green, blue] = backgroundBehind(holder);
    surface.style.setProperty("--st-background-color", `rgb(${red}, ${green}, ${blue})`);
    surface.dataset.theme = red + green + blue < 384 ? "dark" : "light";
    surface.toggleAttribute("data-narrow", holder.offsetWidth < NARROW);
    // JupyterLab hides everything for a moment while it changes its theme.
    requestAnimationFrame(changed);
  };
  // Another theme has another text colour, and a transition is how CSS tells of that.
  holder.style.transition = "color 1ms";
  holder.addEventListener("transitionend", update);
  // A hidden cell has no transitions, but JupyterLab also notes its theme on the body.
  const observer = new MutationObserver(update);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  // It also has to look when it is put on the page, or back on it.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(holder);
  update();
  return () => observer.disconnect();
}

/**
 * The ancestors' backgrounds, painted over each other, whatever colour space they are given in.
 * @param {Element} element
 */
function backgroundBehind(element) {
  const colors = [];
  for (let at = /** @type {any} */ (element); at; at = at.parentElement ?? at.getRootNode().host) {
    colors.unshift(getComputedStyle(at).backgroundColor);
  }
  const pen = context(el("canvas", { width: 1, height: 1 }));
  for (const color of ["white", ...colors]) {
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
  }
  return pen.getImageData(0, 0, 1, 1).data;
}
