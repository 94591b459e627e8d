/** The Lectures page. player/workspace/describe/lectures.py describes it. */

/** @import {Action} from "../sync/types.js" */
/** @import {Shell} from "./shell.js" */
/** @import {Lectures} from "./types.js" */

import { button, picture } from "./fields.js";
import { textField, unsavedText } from "./text.js";
import { h } from "../vdom.js";

const MINE = "lecture";

/** @type {(shell: Shell, action: Action) => () => void} */
const doing = (shell, action) => () => shell.act(action);

/** @param {Shell} shell */
export function lecturesPage(shell) {
  const { lectures } = shell.state;
  if (!lectures) return null;
  return h(
    "div.bl-lectures",
    {},
    h(
      "section",
      {},
      h("h2", {}, "Lectures"),
      lectures.cards.map((each) => card(shell, each)),
    ),
    editor(shell, lectures),
  );
}

/**
 * @param {Shell} shell
 * @param {Lectures["cards"][0]} lecture
 */
function card(shell, { name, owner, title, pictures, stops, reached }) {
  const start = (/** @type {number} */ stop) => () => shell.present.start(name, stop);
  const remove = () =>
    confirm(`This deletes “${title}”, and cannot be undone.`) &&
    shell.act({ kind: "delete_lecture", lecture: name });
  const resumes = reached > 0 && reached < stops.length - 1;
  const count = `${stops.length} stop${stops.length > 1 ? "s" : ""}`;
  return h(
    "article.bl-sheet",
    { key: name },
    h("div.bl-pictures", {}, pictures.map(picture)),
    h("h3", {}, title),
    h(
      "div.bl-line",
      {},
      h("progress", {
        "aria-label": `Progress in ${title}`,
        max: stops.length,
        value: reached && reached + 1,
      }),
      h(
        "small",
        {},
        `${owner === "ready" ? "Ready-made" : "Yours"}, ${count}${reached ? `. You reached stop ${reached + 1}` : ""}.`,
      ),
    ),
    h(
      "div.bl-line",
      {},
      resumes &&
        button(
          `Resume at stop ${reached + 1}`,
          () => shell.present.start(name),
          {},
          "button.bl-primary",
        ),
      button(
        `Present ${owner === "mine" ? "my" : "this"} lecture`,
        start(0),
        {},
        resumes ? "button" : "button.bl-primary",
      ),
      owner === "ready"
        ? button("Add its stops to mine", doing(shell, { kind: "copy_lecture", lecture: name }))
        : button("Save as a file", doing(shell, { kind: "save_lecture", lecture: name })),
      owner === "earlier" && [
        button("Edit", doing(shell, { kind: "switch_lecture", lecture: name })),
        button("Delete", remove),
      ],
    ),
    h(
      "details",
      {},
      h("summary", {}, "Start at a stop"),
      h(
        "ol",
        {},
        stops.map((stop, i) => h("li", {}, button(stop, start(i)))),
      ),
    ),
  );
}

/**
 * @param {Shell} shell
 * @param {Lectures} lectures
 */
function editor(shell, { title, stops, removed, most }) {
  /**
   * @param {string} saved
   * @param {{kind: "title_lecture"} | Omit<Extract<Action, {kind: "edit_stop"}>, "value">} edit
   * @param {number} most
   * @returns {import("./text.js").Text}
   */
  const field = (saved, edit, most) => {
    const key = JSON.stringify(edit);
    const save = (/** @type {string} */ value) => shell.act({ ...edit, key, value });
    return {
      name: key,
      value: shell.pending({ kind: edit.kind, key })?.value ?? saved,
      most,
      save,
    };
  };
  const texts = stops.map((stop, i) => ({
    title: field(stop.title, { kind: "edit_stop", stop: i, field: "title" }, most.title),
    note: field(stop.note, { kind: "edit_stop", stop: i, field: "note" }, most.note),
    answer: field(stop.answer, { kind: "edit_stop", stop: i, field: "answer" }, most.note),
  }));
  // A text that is too long belongs to its place in the list, so the stops keep their places.
  const tooLong = texts.flatMap(Object.values).some((text) => unsavedText(shell, text));
  const held = tooLong ? { disabled: true, title: "First shorten the text that is too long" } : {};

  const row = (/** @type {Lectures["stops"][0]} */ stop, /** @type {number} */ i) => {
    // The keyboard's focus goes along with a stop that is moved.
    const move = (/** @type {string} */ label, /** @type {number} */ to) => {
      const onclick = () => {
        shell.act({ kind: "swap_stops", stop: Math.min(i, to) });
        /** @type {any} */ (shell.root.querySelectorAll(`[data-move=${label}]`)[to]).focus();
      };
      return h("button", { "data-move": label, disabled: !stops[to], onclick, ...held }, label);
    };
    const stepsLabel = `${stop.stepped} that a clicker goes on to`;
    // A list of steps may not be valid until it is whole.
    const steps = {
      ...field(stop.steps.join(", "), { kind: "edit_stop", stop: i, field: "steps" }, Infinity),
      whenDone: true,
    };
    return h(
      "li.bl-sheet",
      {},
      stop.words_only ? h("span.bl-picture", {}, "Words") : picture(stop.picture),
      textField(shell, "input", texts[i].title, { "aria-label": `Stop ${i + 1}` }),
      textField(shell, "textarea", texts[i].note, {
        "aria-label": `Note ${i + 1}`,
        placeholder: "Note or question, with Markdown and $TeX$",
        rows: 2,
      }),
      textField(shell, "textarea", texts[i].answer, {
        "aria-label": `Answer ${i + 1}`,
        placeholder: "Answer, which the next click reveals",
        rows: 2,
      }),
      preview(stop.preview, i + 1),
      stop.stepped &&
        !stop.words_only &&
        h(
          "label",
          {},
          stepsLabel,
          textField(shell, "input", steps, { "aria-label": stepsLabel, placeholder: "None" }),
        ),
      h(
        "div.bl-line",
        {},
        move("Up", i - 1),
        move("Down", i + 1),
        button("Remove", doing(shell, { kind: "remove_stop", stop: i }), held),
        !stop.words_only && button("Open", doing(shell, { kind: "show_stop", stop: i })),
        button("Present from here", () => shell.present.start(MINE, i)),
      ),
    );
  };
  // The new stop comes at the end of the list, which may be far below this button.
  const addWords = () => {
    shell.act({ kind: "add_words" });
    const focus = () => {
      if (shell.pending({ kind: "add_words" })) return;
      shell.removeEventListener("render", focus);
      const field = shell.root.querySelector(`[aria-label="Stop ${stops.length + 1}"]`);
      if (
        !(field instanceof HTMLInputElement) ||
        document.activeElement?.matches("input, textarea")
      )
        return;
      field.focus();
      field.select();
    };
    shell.addEventListener("render", focus);
  };
  return h(
    "section",
    {},
    h("h2", {}, "My lecture"),
    h(
      "div.bl-line",
      {},
      textField(shell, "input", field(title, { kind: "title_lecture" }, most.title), {
        "aria-label": "Lecture's title",
      }),
      button("Add a stop of words", addWords),
      button("Open a lecture file", () => shell.chooser.click()),
    ),
    h("p", {}, "Set up any page as you want to show it, open Share, and press Add to my lecture."),
    h("small", {}, `Your lectures are ${shell.keeper.whereKept}.`),
    removed.map((title, i) =>
      h(
        "p.bl-line",
        { role: "status" },
        `Removed “${title}”.`,
        button("Put it back", doing(shell, { kind: "restore_stop", removed: i }), held),
      ),
    ),
    h("ol.bl-stops", {}, stops.map(row)),
  );
}

/**
 * A stop's note and answer, as the audience will see them.
 * @param {Lectures["stops"][0]["preview"]} rendered
 * @param {number} number
 */
function preview({ note, answer }, number) {
  if (!note && !answer) return null;
  return h(
    "div.bl-preview",
    { role: "group", "aria-label": `Preview ${number}` },
    h("small", {}, "Preview"),
    note && h("div.bl-prose", { html: note }),
    answer && h("div.bl-prose", { html: answer }),
  );
}
