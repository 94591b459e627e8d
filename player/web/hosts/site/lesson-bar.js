/** Above the playground: the open lesson's task and goal, or the way back to one's own settings. */

/** @import {Playground} from "../playground/playground.js" */
/** @import {Message} from "./keeper.js" */
/** @import {Heading, Reader} from "./lessons.js" */

import { el } from "../../dom.js";
import { act, button } from "./lessons.js";
import { typesetter } from "./prose.js";

/** @typedef {{kind: string, before: string, value: string, after: string}} Figure */
/** @typedef {Heading & {answered: boolean, figures: Figure[], strayed: boolean}} OpenLesson */

/**
 * @param {Playground} playground
 * @param {string} runtime
 * @param {Reader} [reader]
 */
export function addLessonBar(playground, runtime, reader) {
  const prose = typesetter(runtime);
  const [words, list] = [el("div"), el("ul")];
  const putBack = button("Put back", () => act(playground, "put_back", name));
  const figures = el("div", { class: "bl-figures", role: "status" }, list, putBack);
  const bar = el("section", { class: "bl-lesson", "aria-label": "Lesson" }, words, figures);
  bar.hidden = true;
  playground.root.before(bar);
  // The player gives up this much of its height.
  const measure = () => {
    const room = bar.hidden ? 0 : bar.offsetHeight + parseFloat(getComputedStyle(bar).marginBottom);
    document.documentElement.style.setProperty("--bar", `${room}px`);
  };
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(bar);
  let [name, said, measured] = ["", "", ""];

  const task = (/** @type {OpenLesson} */ { title, task, answered, next }) => [
    el(
      "header",
      {},
      prose("strong", title),
      button(answered ? "The explanation" : "The question", () => reader?.read(name)),
      button("Start again", () => act(playground, "start", name)),
      next ? button("Next lesson", () => reader?.read(next)) : "",
      button("Close the lesson", () => act(playground, "close", name)),
    ),
    prose("div", task),
  ];
  const wayBack = (/** @type {string} */ aside) =>
    el(
      "header",
      {},
      el("span", {}, `Your own ${aside} are set aside.`),
      button("Bring mine back", () => playground.edit({ kind: "take_back" })),
      button("Keep these", () => playground.edit({ kind: "keep_these" })),
    );
  const item = (/** @type {Figure} */ { kind, before, value, after }) =>
    el("li", { class: `bl-${kind}` }, before, el("b", {}, value), after);

  return (/** @type {Message} */ { lesson, aside }) => {
    name = lesson?.name ?? "";
    bar.hidden = !lesson && !aside;
    putBack.hidden = !lesson?.strayed;
    // What has not changed stays, and so keeps the focus and is not read out again.
    if (said !== (said = JSON.stringify([name, lesson?.answered, aside])))
      words.replaceChildren(...(lesson ? task(lesson) : [wayBack(aside)]));
    if (measured !== (measured = JSON.stringify(lesson?.figures ?? [])))
      list.replaceChildren(...(lesson?.figures ?? []).map(item));
  };
}
