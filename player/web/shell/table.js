/** What was guessed of the file on show, changeable in place; and the Data page's way in. */

/** @import {Shell} from "./shell.js" */
/** @import {Table} from "./types.js" */

import { button, labelled, latest, widget } from "./fields.js";
import { openFile, pastedCells } from "./files.js";
import { menuButton } from "./menus.js";
import { h } from "./vdom.js";

/** @param {Shell} shell Under the bar. */
export function tableLine(shell) {
  const { table, columns, page } = shell.state;
  if (page === "data" || shell.present.on) return null;
  if (!table) return columns && columnsLine(shell);
  const count = table.notes.length;
  const label = `How it was read${count ? ` (${count} note${count > 1 ? "s" : ""})` : ""}`;
  const more = menuButton(shell, "The file", () => details(shell, table), { label });
  return guess(shell, table, more);
}

/** @param {Shell} shell For data that is not from the file on show. */
function columnsLine(shell) {
  return h("div.bl-line.bl-guess", {}, h("span", {}, "Training on"), columnControls(shell));
}

/** @param {Shell} shell Which columns are in use, and in what plane they are seen. */
function columnControls(shell) {
  const { columns } = shell.state;
  if (!columns) return null;
  const picker = () => labelled(shell, columns.picker);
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
        "CSV, TSV, text, .xlsx, .xls, .ods, Stata, ARFF, LIBSVM or JSON, with two columns of numbers and " +
          "one of labels, in any order and among any others. Separators, decimal commas, title " +
          "lines and encodings are worked out for you.",
      ),
    ),
    h(
      "form.bl-line",
      { onsubmit },
      h("textarea", { "aria-label": cells, placeholder: cells, rows: table ? 1 : 2 }),
      h("button", { type: "submit" }, "Use these cells"),
    ),
    table && [guess(shell, table), details(shell, table)],
    !table?.inUse && shell.state.columns && columnsLine(shell),
  ];
}

/**
 * @param {Shell} shell
 * @param {Table} table
 * @param {import("./vdom.js").Child} [more]
 */
function guess(shell, { error, question, warnings, columns, remedies, inUse }, more) {
  const [label, x, y] = columns.map((field) => widget(shell, latest(shell, field)));
  const buttons = remedies.map((field) => widget(shell, field));
  const sentence = label && ["Predicting", label, "from", ...(x ? [x, "and", y] : [])];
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
    question && h("strong", {}, question),
    !error && buttons,
    more,
    warnings.map((words) => h("p.bl-warning", { role: "status" }, words)),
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
