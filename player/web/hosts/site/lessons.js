/** The list of lessons, and one lesson's question. Python's half is player/hosts/site/course.py. */

/** @import {Playground} from "../playground/playground.js" */
/** @import {Message} from "./keeper.js" */

import { el, iconButton, setText } from "../../dom.js";
import { typesetter } from "./prose.js";

/** @typedef {{name: string, title: string, task: string, next: string | null}} Heading */
/**
 * @typedef {object} Page
 * @property {string} question
 * @property {string[]} choices None, for an open question.
 * @property {string} answer
 * @property {{right: boolean | null, choice: string | null, explanation: string} | null} outcome
 * @property {{met: boolean} | null} goal
 * @property {{name: string, title: string, done: boolean}[]} contents
 * @property {{name: string, title: string}[]} elsewhere Those that need the full app.
 * @property {string} summary
 * @property {boolean} begun
 * @property {string} student
 * @property {{answer: number, student: number}} most The longest that each may be.
 */
/** @typedef {Heading & Page} Reading */

/**
 * @param {string} label
 * @param {() => void} click
 */
export const button = (label, click) => el("button", { type: "button", click }, label);

/**
 * @param {Playground} playground
 * @param {string} what One of `Course.act`'s cases.
 */
export function act(playground, what, lesson = "", text = "") {
  playground.edit({ kind: "lesson", act: what, lesson, text });
}

export class Reader {
  /** @type {string | null} The lesson to show: "" for where the student left off, null if closed. */
  reading = null;
  #contents = el("nav", { "aria-label": "Lessons" });
  #page = el("article", { tabindex: -1 });
  #summary = el("small");
  #student = el("input", { type: "text", autocomplete: "name" });
  #download = button("Download my answers", () => this.playground.edit({ kind: "answers" }));
  #forget = button("Start afresh", () => {
    if (confirm("This forgets every answer and goal, and cannot be undone.")) this.#act("forget");
  });
  #footer = el("footer", { hidden: true });
  #dialog = el("dialog", { class: "bl-lessons", "aria-label": "Lessons" });
  #listed = "";
  #shown = "";
  #answer = "";

  /**
   * @param {Playground} playground
   * @param {string} runtime
   * @param {string} app The address of a full app, if there is one.
   */
  constructor(playground, runtime, app) {
    this.playground = playground;
    this.prose = typesetter(runtime);
    this.app = app;
    const close = iconButton("remove", "Close the lessons", () => this.#close());
    const name = el("label", {}, "Your name", this.#student);
    this.#student.onchange = () => this.#act("student", "", this.#student.value);
    this.#footer.append(this.#summary, name, this.#download, this.#forget);
    this.#page.append("The lessons appear once Python has started.");
    this.#dialog.append(close, this.#page, this.#contents, this.#footer);
    this.#dialog.oncancel = () => this.#close();
    document.body.append(this.#dialog);
    document.querySelector("header nav")?.prepend(button("Lessons", () => this.read("")));
    // The tour ends here.
    playground.store.addEventListener("edit", () => {
      if (playground.store.edits.at(-1)?.kind === "lessons") this.read("");
    });
  }

  /** Python hears of it with the next report. @param {string} name */
  open(name) {
    this.reading = name;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string} name */
  read(name) {
    this.playground.store.emit("pause");
    this.open(name);
    this.playground.report();
  }

  /** @param {Message} message */
  show({ reader, lesson }) {
    if (!reader || this.reading === null) return;
    const { name, outcome, goal, contents, student, begun } = reader;
    if (this.#listed !== (this.#listed = JSON.stringify([name, contents]))) this.#list(reader);
    const live = lesson?.name === name;
    const state = JSON.stringify([name, outcome, goal, live, this.reading]);
    // An answer that is being given stays as it is, until Python has heard all of it.
    const differs = !this.playground.news.edits.length && reader.answer !== this.#answer;
    if (this.#shown !== state || differs) {
      const focused = this.#dialog.contains(document.activeElement);
      const turned = JSON.parse(this.#shown || "[]")[0] !== name;
      this.#shown = state;
      const asked = reader.elsewhere.find((other) => other.name === this.reading);
      const instead = asked ? this.prose("div", `**${asked.title}** needs the full app.`) : "";
      this.#page.replaceChildren(instead, ...this.#lesson(reader, live));
      if (turned) this.#dialog.scrollTop = this.#page.scrollTop = 0;
      if (turned || focused) this.#page.focus({ preventScroll: true });
      if (!turned) this.#page.querySelector(".bl-outcome")?.scrollIntoView({ block: "nearest" });
    }
    setText(this.#summary, `${reader.summary} Your progress is kept in this browser.`);
    this.#student.maxLength = reader.most.student;
    if (document.activeElement !== this.#student) this.#student.value = student;
    this.#download.disabled = this.#forget.disabled = !begun && !lesson;
    this.#footer.hidden = false;
  }

  #close() {
    this.#dialog.close();
    this.reading = null;
    this.playground.report();
  }

  /** @param {string} what */
  #act(what, lesson = "", text = "") {
    act(this.playground, what, lesson, text);
  }

  /** @param {Reading} reader */
  #list({ name: current, contents, elsewhere }) {
    const here = contents.map(({ name, title, done }) => {
      const open = button("", () => this.read(name));
      open.append(this.prose("span", title), done ? " ✓" : "");
      open.setAttribute("aria-current", String(name === current));
      return el("li", {}, open);
    });
    const others = elsewhere.map(({ name, title }) => {
      const href = `${this.app}/lessons?${new URLSearchParams({ lesson: name })}`;
      const words = this.prose("span", title);
      return el("li", {}, this.app ? el("a", { href, target: "_blank" }, words) : words);
    });
    const rest = [el("p", {}, "These need the full app:"), el("ul", {}, ...others)];
    this.#contents.replaceChildren(el("ul", {}, ...here), ...(others.length ? rest : []));
  }

  /**
   * @param {Reading} reader
   * @param {boolean} live Whether its set-up is the one behind.
   */
  #lesson(reader, live) {
    const { name, title, task, goal, next } = reader;
    const start = button("Open the live set-up", () => {
      this.#act("start", name);
      this.#close();
    });
    const back = button("Go on where you left it", () => this.#close());
    (live ? back : start).classList.add("bl-first");
    const doing = [
      this.prose("div", `**${goal ? "Your goal" : "What to do there"}.** ${task}`),
      goal?.met ? el("p", { class: "bl-holds" }, "You have met this goal.") : "",
      el("p", { class: "bl-row" }, live ? back : "", start),
    ];
    const [question, explanation] = this.#question(reader);
    return [
      this.prose("h2", title),
      ...(goal ? [...doing, question] : [question, ...doing]),
      explanation,
      next
        ? el(
            "p",
            {},
            button("Next lesson", () => this.read(next)),
          )
        : "",
    ];
  }

  /** The question, and the explanation that waits for its answer. @param {Reading} reader */
  #question({ name, question, choices, answer, outcome, most }) {
    const box = el("fieldset", {}, this.prose("div", question));
    const hint = el("small", { role: "status" });
    const hold = (/** @type {string} */ text) => {
      this.#answer = choices.length ? text : text.trim();
      setText(hint, this.#answer && "Once you have seen it, your answer stands.");
    };
    const give = (/** @type {string} */ text) => {
      hold(text);
      this.#act("answer", name, text);
    };
    if (choices.length) {
      const options = choices.map((choice) => {
        const radio = el("input", { type: "radio", name: "guess", change: () => give(choice) });
        radio.checked = choice === answer;
        return el("label", {}, radio, this.prose("span", choice));
      });
      const group = { role: "radiogroup", "aria-label": "Your prediction" };
      box.append(el("div", group, el("small", {}, "Your prediction"), ...options));
    } else {
      const written = el("textarea", { placeholder: "In your own words", rows: 3 }, answer);
      Object.assign(written, { maxLength: most.answer, ariaLabel: "Your answer" });
      written.oninput = () => give(written.value);
      box.append(written);
    }
    hold(answer);
    box.disabled = Boolean(outcome);
    if (outcome) return [box, this.#outcome(outcome)];
    const first = choices.length ? "Make a prediction" : "Write your answer";
    const explain = button("Show the explanation", () => {
      if (this.#answer) this.#act("explain", name);
      else setText(hint, `${first} first. The explanation waits for it.`);
    });
    return [box, el("p", { class: "bl-row" }, explain, hint)];
  }

  /** @param {NonNullable<Reading["outcome"]>} outcome */
  #outcome({ right, choice, explanation }) {
    const words = `**${right ? "You were right." : "Not quite."}** The answer: ${choice}`;
    const verdict = el("p", { class: right ? "bl-holds" : "bl-unmet" }, this.prose("span", words));
    const parts = [right === null ? "" : verdict, this.prose("div", explanation)];
    return el("div", { class: "bl-outcome" }, ...parts);
  }
}
