/** Rows for the model to classify: the way in, and what it makes of them. */

/** @import {Shell} from "./shell.js" */

import { closeMenu } from "../controls/menu.js";
import { button, labelled, widget } from "./fields.js";
import { openFile, pastedCells } from "./files.js";
import { menuButton } from "./menus.js";
import { captionedTable } from "./tables.js";
import { h } from "../vdom.js";

/** @param {Shell} shell In the Data menu. */
export function classifyForm(shell) {
  return h("details", {}, h("summary", {}, "Classify new rows with this model"), wayIn(shell));
}

/**
 * Beside a model of a table, under its result or its probe.
 * @param {Shell} shell
 * @param {string} name Of the menu, since each place has its own.
 */
export function classifyButton(shell, name) {
  const { table, columns } = shell.state;
  if (!(table?.inUse || columns) || shell.present.on) return null;
  return menuButton(shell, name, () => wayIn(shell), { label: "Classify new rows" });
}

/** @param {Shell} shell */
function wayIn(shell) {
  const take = (/** @type {File} */ file) => (closeMenu(), openFile(shell, file, true));
  const onchange = (/** @type {any} */ { target }) => target.files[0] && take(target.files[0]);
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    const { value } = event.target.elements.cells;
    if (value.trim()) take(pastedCells(value));
    else shell.notices.add("The box is empty. Paste some cells into it, or open a file.");
  };
  const browse = () => shell.root.querySelector("[data-testid=new-rows-file]");
  const cells = "Rows to classify, with their column names";
  return [
    h("input", { type: "file", hidden: true, "data-testid": "new-rows-file", onchange }),
    h(
      "form.bl-classify",
      { onsubmit },
      button("Open a table of rows", () => /** @type {any} */ (browse()).click(), {
        type: "button",
      }),
      h("textarea", { name: "cells", "aria-label": cells, placeholder: cells, rows: 2 }),
      h("button", { type: "submit" }, "Classify"),
    ),
    h("small", {}, "Columns are matched by name. Rows that have labels too make a test set."),
  ];
}

/** @param {Shell} shell Under the bar. */
export function newRowsLine(shell) {
  if (!shell.state.newRows || shell.present.on) return null;
  const { name, summary, error, notes, tables, fields, details: reading } = shell.state.newRows;
  const details = () => [
    notes.map((note) => h("p", {}, note)),
    h("div.bl-tables", {}, tables.map(captionedTable)),
    h(
      "div.bl-reading",
      {},
      reading.map((field) => labelled(shell, field)),
    ),
  ];
  const count = notes.length;
  const label = `Results${count ? ` (${count} note${count > 1 ? "s" : ""})` : ""}`;
  return h(
    "div.bl-line.bl-guess",
    { "data-testid": "new-rows" },
    h("strong", {}, name),
    h("span.bl-classified", { role: "status" }, summary),
    menuButton(shell, "Results", details, { label }),
    fields.map((field) => widget(shell, field)),
    error && h("span.bl-warning", { role: "alert" }, error),
  );
}
