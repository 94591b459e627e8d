/** The way into Start here, and the words and buttons around its chapters. */

/** @import {Shell} from "./shell.js" */

import { button } from "./fields.js";
import { EMBEDDED } from "./frames.js";
import { h } from "../vdom.js";

/**
 * @param {Shell} shell
 * @param {number | null} [chapter] With none, it goes on where the user left it.
 */
export function startHere(shell, chapter = null) {
  shell.focusOn = ".bl-start h2";
  turnTo(shell, { kind: "start_here", chapter });
}

/** @type {(action: {kind: string}) => boolean} Whether it leads into, along or out of Start here. */
const isTurn = ({ kind }) =>
  ["start_here", "start_finish", "close_visit", "resume_lesson"].includes(kind);

/**
 * What the history is to note. An answer from before the latest turn must not undo that turn.
 * @param {Shell} shell
 * @returns {import("../sync/address.js").Opened}
 */
export function opened({ state, connection }) {
  const turn = connection.actions.findLast(isTurn);
  if (!turn) return { chapter: state.start?.number ?? 0, lesson: state.lesson?.name ?? "" };
  if (turn.kind === "start_here") return { chapter: turn.chapter ?? 1, lesson: "" };
  return { chapter: 0, lesson: turn.kind === "resume_lesson" ? turn.lesson : "" };
}

/**
 * To the browser's Back, each chapter is a page. A true change of page makes its own entry.
 * @param {Shell} shell
 * @param {import("../sync/types.js").Action} action
 */
function turnTo(shell, action) {
  if (shell.state.page === "playground" && !shell.connection.actions.some(isTurn)) {
    shell.address?.write();
    shell.address?.addEntry();
  }
  shell.act(action);
}

/** @param {Shell} shell Opens what an entry of the history had open, when Back or Forward reaches it. */
export function followHistory(shell) {
  shell.address?.addEventListener("chapter", (event) => {
    const { chapter, lesson } = /** @type {CustomEvent} */ (event).detail;
    if (chapter) shell.act({ kind: "start_here", chapter });
    else shell.act(lesson ? { kind: "resume_lesson", lesson } : { kind: "close_visit" });
  });
}

/** @param {Shell} shell Whether this browser keeps nothing, and its user has changed nothing yet. */
export function isNewcomer({ adapter, keeper, state, hasActed }) {
  if (EMBEDDED || adapter.lab) return false; // The page around it has its own story to tell.
  const keeps = Object.keys({ ...keeper.records, ...keeper.datasets.summary }).length > 0;
  return !(keeps || hasActed || state.lesson || state.start || state.presenting);
}

/** @param {Shell} shell */
export function startButton(shell) {
  const title = "Ten minutes from nothing to a model that learns";
  const waits = !shell.connection.known && shell.pending({ kind: "start_here" });
  const props = { title, "data-new": Boolean(waits || isNewcomer(shell)) && "" };
  return button(
    waits ? "Opening…" : "Start here",
    () => startHere(shell),
    props,
    "button.bl-start-here",
  );
}

/** @param {Shell} shell Whether a chapter has the screen to itself. */
export function inChapter({ state }) {
  return Boolean(state.start && !state.start.glossary);
}

/** @param {Shell} shell */
export function startHeading(shell) {
  const { start } = shell.state;
  if (!start) return null;
  const { number, count, title, words, glossary, lesson } = start;
  const end = (/** @type {"close_visit" | "start_finish"} */ kind) => () => {
    shell.focusOn = ".bl-start-here";
    turnTo(shell, { kind });
  };
  const toLesson = () => {
    shell.act({ kind: "close_visit" });
    if (lesson) shell.act({ kind: "read_lesson", lesson });
  };
  const help = { title: "Brings your own work back" };
  const place = !glossary && h("small", {}, `Start here, ${number} of ${count}`);
  const prose = words.split("**").map((text, i) => (i % 2 ? h("b", {}, text) : text));
  const ending = h(
    "div.bl-line",
    {},
    button("Back", () => startHere(shell, count)),
    button("Finish", end("start_finish"), { title: "Stay and play with these students" }),
    lesson && button("Go on to the first lesson", toLesson, {}, "button.bl-primary"),
  );
  return h(
    "section.bl-start",
    { "aria-label": "Start here", "data-arrived": Boolean(glossary) && "" },
    h("h2", { tabindex: -1 }, place, place && " ", title),
    h("p", {}, prose),
    glossary ? ending : button("Leave", end("close_visit"), help),
  );
}

/** @param {Shell} shell Under a chapter. */
export function startFooter(shell) {
  const { start } = shell.state;
  if (!start || start.glossary) return null;
  const { number, count } = start;
  const dots = Array.from({ length: count }, (_, i) =>
    h("i", { "data-reached": i < number && "" }),
  );
  return h(
    "div.bl-start-footer",
    {},
    button("Back", () => startHere(shell, number - 1), { disabled: number === 1 }),
    h("span", { "aria-hidden": true }, dots),
    button("Next", () => startHere(shell, number + 1), {}, "button.bl-onward"),
  );
}

/** @param {Shell} shell What the bar's controls mean, for someone who has just arrived. */
export function glossary({ state }) {
  const entries = state.start?.glossary?.map(([name, meaning]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, meaning)),
  );
  return entries && h("dl.bl-glossary", {}, entries);
}
