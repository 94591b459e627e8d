/** What was guessed of the file on show, changeable in place; and the Data page's way in. */

/** @import {Shell} from "./shell.js" */
/** @import {Table} from "./types.js" */

import { button, labelled, latest, widget } from "./fields.js";
import { openFile, pastedCells } from "./files.js";
import { menuButton } from "./menus.js";
import { h } from "../vdom.js";

/**
 * Under the bar.
 * @param {Shell} shell
 * @param {boolean} [withDoubts] False where `tableDoubts` stands elsewhere.
 */
export function tableLine(shell, withDoubts = true) {
  const { table, columns, page } = shell.state;
  if (page === "data" || shell.present.on) return null;
  if (!table) return columns && columnsLine(shell);
  const label = "How it was read";
  const more = menuButton(shell, "The file", () => details(shell, table), { label });
  return guess(shell, table, [more, withDoubts && doubts(shell, table)]);
}

/** @param {Shell} shell On a phone these stand above the stage, since the bar is far below it. */
export function tableDoubts(shell) {
  const { table } = shell.state;
  return table && h("div.bl-line.bl-doubts", {}, doubts(shell, table));
}

/** @param {Shell} shell For any data with copies or subjects, from a file or not. */
export function groupsLine({ state, present }) {
  if (!state.groups || present.on) return null;
  return h("div.bl-line.bl-guess", { role: "status", "data-testid": "groups" }, state.groups);
}

/** @param {Shell} shell For data that is not from the file on show. */
function columnsLine(shell) {
  return h("div.bl-line.bl-guess", {}, h("span", {}, "Training on"), columnControls(shell));
}

/** @param {Shell} shell Which columns are in use, and in what plane they are seen. */
function columnControls(shell) {
  const { columns } = shell.state;
  if (!columns) return null;
  const picker = () => [columns.picker, ...columns.group].map((field) => labelled(shell, field));
  return [
    menuButton(shell, "Columns", picker, { label: columns.summary }),
    columns.fields.map((field) => widget(shell, latest(shell, field))),
  ];
}

/** @param {Shell} shell */
export function importer(shell) {
  const { table } = shell.state;
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    const { value } = event.target.elements[0];
    if (value.trim()) openFile(shell, pastedCells(value));
    else shell.notices.add("The box is empty. Paste some cells into it, or open a file.");
  };
  const cells = "Cells copied from a spreadsheet";
  return [
    h(
      "div.bl-drop",
      { "data-used": Boolean(table) && "" },
      button("Open a table", () => shell.chooser.click(), {}, "button.bl-primary"),
      h("span", {}, "or drop it here."),
      h(
        "small",
        {},
        "CSV, TSV, text, .xlsx, .xls, .ods, Stata, ARFF, LIBSVM or JSON, with a column of labels and " +
          "any others of numbers or words. Gaps are fine. Separators, decimal commas, title " +
          "lines and encodings are worked out for you.",
      ),
    ),
    h(
      "form.bl-line",
      { onsubmit },
      h("textarea", { "aria-label": cells, placeholder: cells, rows: table ? 1 : 2 }),
      h("button", { type: "submit" }, "Use these cells"),
    ),
    table && [guess(shell, table, doubts(shell, table)), details(shell, table)],
    !table?.inUse && shell.state.columns && columnsLine(shell),
  ];
}

/**
 * @param {Shell} shell
 * @param {Table} table
 * @param {import("../vdom.js").Child} [more]
 */
function guess(shell, table, more) {
  const { error, use, columns, remedies, inUse } = table;
  const [label, x, y] = columns.map((field) => widget(shell, latest(shell, field)));
  const buttons = remedies.map((field) => widget(shell, field));
  const axes = y ? [x, "and", y] : [x];
  const sentence = label && ["Predicting", label, "from", ...axes];
  return h(
    "div.bl-line.bl-guess",
    { "data-testid": "guess" },
    error && h("p.bl-warning", { role: "alert" }, error),
    error && buttons,
    sentence &&
      h(
        "span.bl-line",
        {},
        sentence.map((part) => (typeof part === "string" ? h("span", {}, part) : part)),
      ),
    inUse && columnControls(shell),
    !error && buttons,
    use && h("span", { "data-testid": "table-use" }, use),
    more,
  );
}

/**
 * What the user should settle or know before trusting the run.
 * @param {Shell} shell
 * @param {Table} table
 */
function doubts(shell, { answers, shift, warnings, oddCells }) {
  return [
    answers.length > 0 && labelQuestion(shell, answers),
    [shift, ...warnings].map((words) => words && h("p.bl-warning", { role: "status" }, words)),
    oddCells.map(({ words, fields }) =>
      h(
        "div.bl-warning.bl-odd-cells",
        {},
        h("span", { role: "status" }, words),
        fields.map((field) => widget(shell, field)),
      ),
    ),
  ];
}

/**
 * Every column that could be the label, with its classes. The first is the guess that is playing.
 * @param {Shell} shell
 * @param {import("./types.js").Field[]} answers
 */
function labelQuestion(shell, answers) {
  const question = "Which column do you want to predict?";
  const cards = answers.map(({ name, label, help }, place) => {
    const words = [h("b", {}, label), h("small", {}, help)];
    const props = { key: name, title: help, "aria-label": `Predict ${label}` };
    const more = { "aria-description": help, "data-playing": place === 0 && "" };
    return button(words, () => shell.change(name, null, false), { ...props, ...more });
  });
  return h(
    "div.bl-question",
    { role: "group", "aria-label": question },
    h("strong", {}, question),
    h("div", {}, cards),
  );
}

/**
 * @param {Shell} shell
 * @param {Table} table
 */
function details(shell, { summary, notes, details: fields }) {
  return [
    h(
      "div",
      { role: "status" },
      summary && h("strong", {}, summary),
      notes.map((note) => h("p", {}, note)),
    ),
    h(
      "div.bl-reading",
      {},
      fields.map((field) => labelled(shell, field)),
    ),
  ];
}
