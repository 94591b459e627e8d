/** A few sentences that point at the parts of the Playground, and end at the lessons. */

/** @import {Shell} from "./shell.js" */

import { button } from "./fields.js";
import { h } from "./vdom.js";

/** @type {[string, string][]} The part to point at, and the words. */
const STOPS = [
  [
    ".bl-plot",
    "Each point has a class, shown by its colour and shape. The shading is the model's guess for " +
      "every place. Hollow points are kept from it as a test, which is called validation.",
  ],
  [".bl-play", "Press Play. The model starts from a random guess and improves in small steps."],
  [".bl-side > .bl-chart", "The loss says how badly the model fits. The steps bring it down."],
  [
    ".bl-at-hand",
    "Pick other data or another way to learn, or let the boundaries bend, and it learns again.",
  ],
  [".bl-tools", "These tools add points of your own."],
];

/**
 * @param {Shell} shell
 * @param {number} [at] Past the last stop, it closes.
 */
export function startTour(shell, at = 0) {
  const { root } = shell;
  shell.local.tour = STOPS[at] && at;
  shell.render();
  root.querySelector(".bl-toured")?.classList.remove("bl-toured");
  const part = STOPS[at] && root.querySelector(STOPS[at][0]);
  part?.classList.add("bl-toured");
  part?.scrollIntoView({ block: "center" });
  const next = root.querySelector(part ? ".bl-tour .bl-primary" : "[aria-label=Tour]");
  /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
}

/** @param {Shell} shell */
export function tour(shell) {
  const at = shell.local.tour;
  if (at === undefined) return null;
  const toLessons = at === STOPS.length - 1 && shell.state.pages.includes("lessons");
  const onclick = () => {
    startTour(shell, at + 1);
    if (toLessons) shell.act({ kind: "page", page: "lessons" });
  };
  return h(
    "div.bl-tour.bl-line",
    { role: "group", "aria-label": "Tour" },
    h("p", { "aria-live": "polite" }, STOPS[at][1]),
    h("small", {}, `${at + 1} of ${STOPS.length}`),
    h(
      "button.bl-primary",
      { onclick },
      toLessons ? "Start the lessons" : STOPS[at + 1] ? "Next" : "Done",
    ),
    button("Dismiss", () => startTour(shell, STOPS.length), { "aria-label": "Dismiss the tour" }),
  );
}
