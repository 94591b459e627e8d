/** The open lesson's bar, and the Lessons page. player/workspace/describe/lessons.py describes them. */

/** @import {Shell} from "./shell.js" */
/** @import {Lesson, Lessons} from "./types.js" */

import { button, picture } from "./fields.js";
import { menuButton } from "./menus.js";
import { startHere } from "./start-here.js";
import { textField } from "./text.js";
import { h } from "../vdom.js";

/** @param {Shell} shell */
export function lessonBar(shell) {
  const { lesson, goal } = shell.state;
  if (!lesson) return null;
  const { name, next } = lesson;
  const label = lesson.answer && !lesson.homework ? "The explanation" : "The question";
  const primary = lesson.homework && !answerTo(shell, lesson);
  const content = () => [question(shell, lesson), explanation(shell, lesson)];
  const remarks = goal?.remarks.map(({ kind, before, value, after }) =>
    h("li", { "data-kind": kind }, before, h("b", {}, value), after),
  );
  return h(
    "section.bl-lesson",
    { "aria-label": "Lesson" },
    h(
      "header.bl-line",
      {},
      h("strong", { html: lesson.title }),
      menuButton(shell, "Question", content, { label, primary }),
      button("Start again", () => shell.act({ kind: "start_lesson", lesson: name }), {
        title: "Opens the set-up afresh",
      }),
      button("All lessons", () => shell.act({ kind: "read_lesson", lesson: name })),
      next && button("Next lesson", () => shell.act({ kind: "read_lesson", lesson: next })),
      button("Close the lesson", () => shell.act({ kind: "close_visit" }), {
        title: "Brings your own work back",
      }),
    ),
    h("div.bl-prose", { html: lesson.task }),
    lesson.warnings.map((words) => h("p.bl-warning", {}, words)),
    h(
      "div.bl-line",
      { role: "status" },
      h("ul.bl-readings", { title: "At the last step" }, remarks),
      goal?.canPutBack && button("Put back", () => shell.act({ kind: "relock" })),
      goal?.canChoose &&
        button("Hand in this one", () => shell.act({ kind: "choose_work" }), {
          title: "Otherwise you hand in your latest work that meets the goal",
        }),
      goal?.canUnchoose &&
        button("Hand in my latest instead", () => shell.act({ kind: "unchoose_work" })),
    ),
  );
}

/** @param {Shell} shell */
export function lessonsPage(shell) {
  const { lessons } = shell.state;
  if (!lessons) return null;
  const { cards, shown } = lessons;
  const chosen = shell.pending({ kind: "read_lesson" })?.lesson ?? shown.name;
  const card = (
    /** @type {Lessons["cards"][0]} */ { name, title, picture: svg, done, begun, here },
  ) => {
    const state = here ? progressOf({ done, begun }) : "Needs the full app";
    const content = [picture(svg), h("span", { html: title }), h("small", {}, state)];
    const props = { key: name, "aria-current": name === chosen, "data-done": done && "" };
    if (here) return h("button.bl-card", { ...props, onclick: () => read(shell, name) }, content);
    const { app } = shell.adapter;
    const href = app && `${app}/lessons?${new URLSearchParams({ lesson: name })}`;
    return h("a.bl-card", { ...props, href: href || null, target: "_blank" }, content);
  };
  const parts = [...new Set(cards.map(({ part }) => part))].map((part) => [
    part && h("h3", {}, part),
    h("div.bl-cards", {}, cards.filter((each) => each.part === part).map(card)),
  ]);
  const here = cards.filter((each) => each.here);
  const done = here.filter((each) => each.done).length;
  return h(
    "div.bl-lessons",
    {},
    h(
      "div.bl-course",
      {},
      h("h2", {}, lessons.assignment || "Lessons"),
      h(
        "div.bl-line",
        {},
        h("progress", { "aria-label": "Lessons done", max: here.length, value: done }),
        lessons.summary,
      ),
      lessons.faults.map((fault) => h("p.bl-warning", {}, fault)),
      startCard(shell, lessons),
    ),
    h("nav", { "aria-label": "Lessons" }, parts),
    h(
      "div.bl-sheet",
      {},
      lessons.asksFirst && h("header.bl-line", {}, student(shell, lessons)),
      article(shell, shown),
      handIn(shell, lessons),
    ),
  );
}

/** @param {{done: boolean, begun: boolean}} card */
const progressOf = ({ done, begun }) => (done ? "✓ Done" : begun ? "Begun" : "");

/**
 * @param {Shell} shell
 * @param {Lessons} lessons
 */
function startCard(shell, { start }) {
  if (!start) return null;
  const about = "Ten minutes on weights, scores, loss and the gradient. The lessons build on it.";
  return h(
    "button.bl-start-card",
    { "data-done": start.done && "", onclick: () => startHere(shell) },
    picture(start.picture),
    h("span", {}, h("b", {}, "Start here"), " ", h("small", {}, progressOf(start))),
    h("small", {}, about),
  );
}

/**
 * @param {Shell} shell
 * @param {string} name
 */
function read(shell, name) {
  shell.act({ kind: "read_lesson", lesson: name });
  shell.root.querySelector("article h2")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Shell} shell
 * @param {Lesson} lesson
 */
function article(shell, lesson) {
  const { name, goal, canGoOn } = lesson;
  const primary = (/** @type {boolean} */ is) => (is ? "button.bl-primary" : "button");
  const task = [
    h("h3", {}, goal ? "Your goal" : "What to do there"),
    h("div.bl-prose", { html: lesson.task }),
    h(
      "p.bl-line",
      {},
      canGoOn &&
        button(
          "Go on where you left it",
          () => shell.act({ kind: "resume_lesson", lesson: name }),
          {},
          primary(true),
        ),
      button(
        "Open the live set-up",
        () => shell.act({ kind: "start_lesson", lesson: name }),
        { title: "Closing the lesson brings your own work back" },
        primary(!canGoOn),
      ),
      goal?.canReopen &&
        button("Open the work that met it", () =>
          shell.act({ kind: "reopen_lesson", lesson: name }),
        ),
    ),
    goal?.words && h("p", { "data-kind": goal.met ? "holds" : "unmet" }, goal.words),
  ];
  const turn = (/** @type {string} */ label, /** @type {string | null} */ other) =>
    button(label, () => other && read(shell, other), { disabled: !other });
  return h(
    "article",
    {},
    h("h2", { html: lesson.title }),
    goal && task,
    question(shell, lesson),
    !goal && task,
    explanation(shell, lesson),
    h("p.bl-line", {}, turn("Previous lesson", lesson.previous), turn("Next lesson", lesson.next)),
  );
}

/** @type {(shell: Shell, lesson: Lesson) => string} */
const answerTo = (shell, { name, answer }) =>
  shell.pending({ kind: "answer", lesson: name })?.text ?? answer;

/**
 * @param {Shell} shell
 * @param {Lesson} lesson
 */
function question(shell, lesson) {
  const { name, choices, outcome, mostAnswer } = lesson;
  const answer = answerTo(shell, lesson);
  // It is sent at every key, so that leaving the field changes nothing under the pointer.
  const give = (/** @type {string} */ text) =>
    shell.act({ kind: "answer", lesson: name, text, key: `answer ${name}` });
  const radios = choices.map(([choice, html]) => {
    const radio = { type: "radio", name: "guess", checked: choice === answer };
    return h(
      "label",
      {},
      h("input", { ...radio, onchange: () => give(choice) }),
      h("span", { html }),
    );
  });
  const label = lesson.homework ? "Your answer" : "Your prediction";
  const written = { "aria-label": "Your answer", placeholder: "In your own words", rows: 3 };
  const typed = { name: `answer ${name}`, value: answer, most: mostAnswer, save: give };
  return h(
    "fieldset",
    { key: name, disabled: Boolean(outcome) },
    h("div.bl-prose", { html: lesson.question }),
    choices.length
      ? h("div", { role: "radiogroup", "aria-label": label }, radios)
      : textField(shell, "textarea", typed, written),
  );
}

/**
 * @param {Shell} shell
 * @param {Lesson} lesson
 */
function explanation(shell, lesson) {
  const { name, outcome, choices, spoiler } = lesson;
  if (lesson.homework) return null;
  if (outcome) {
    const { right, choice } = outcome;
    const html = `<b>${right ? "You were right." : "Not quite."}</b> The answer: ${choice}`;
    const verdict = right !== null && h("p", { "data-kind": right ? "holds" : "unmet", html });
    return h("div", { role: "status" }, verdict, h("div.bl-prose", { html: outcome.explanation }));
  }
  const answered = Boolean(answerTo(shell, lesson).trim());
  const ask = () => {
    shell.local.asked = name;
    return answered ? shell.act({ kind: "explain", lesson: name }) : shell.render();
  };
  const first = `${choices.length ? "Make a prediction" : "Write your answer"} first. The explanation waits for it.`;
  const early = !answered && shell.local.asked === name;
  // The words are there before the student types, so that typing moves nothing below them.
  const hint = early ? first : `${spoiler} Once you have seen it, your answer stands.`;
  return h(
    "p.bl-explain",
    {},
    button("Show the explanation", ask),
    h("small", { role: "status" }, hint),
  );
}

/**
 * @param {Shell} shell
 * @param {Lessons} lessons
 */
function student(shell, { student, studentId, mostName }) {
  /** @type {(label: string, what: "name" | "id", kept: string, autocomplete: string) => any} */
  const field = (label, what, kept, autocomplete) => {
    const value = shell.pending({ kind: "name_student", field: what })?.text ?? kept;
    const save = (/** @type {string} */ text) =>
      shell.act({ kind: "name_student", field: what, text, key: `student ${what}` });
    const typed = { name: what, value, most: mostName, save };
    const props = { autocomplete, spellcheck: "false" };
    const [input, warning] = textField(shell, "input", typed, props);
    return [h("label", {}, label, input), warning];
  };
  return [field("Your name", "name", student, "name"), field("Student ID", "id", studentId, "off")];
}

/**
 * Folded away, unless a teacher has set the lessons. Where the progress is kept always shows.
 * Its buttons are never greyed: Python may not yet have heard of what was just typed.
 * @param {Shell} shell
 * @param {Lessons} lessons
 */
function handIn(shell, lessons) {
  const forget = () =>
    confirm(
      "This forgets your name, answers, goals and the drawings for them. It cannot be undone.",
    ) && shell.act({ kind: "start_afresh" });
  const title = "One page to hand in: your answers, the goals met, and links to your work";
  const footer = h(
    "footer.bl-line",
    {},
    !lessons.asksFirst && student(shell, lessons),
    button("Download my answers", () => shell.act({ kind: "hand_in" }), { title }),
    button("Start afresh", forget),
    lessons.idWarning && h("p", { role: "status", "data-kind": "unmet" }, lessons.idWarning),
  );
  const kept = h("small", {}, `Your progress is ${shell.keeper.whereKept}.`);
  if (lessons.asksFirst || lessons.isSetWork) return [footer, kept];
  return [h("details", {}, h("summary", {}, "Save or clear your answers"), footer), kept];
}
