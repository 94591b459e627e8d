/** Tables of text that Python has laid out. */

import { h } from "../vdom.js";

/** @param {import("./types.js").TextTable} table */
export function captionedTable({ caption, rows: [head, ...rows] }) {
  const heading = head.map((name) => h("th", { scope: "col" }, name));
  const body = rows.map(([name, ...rest]) => {
    const cells = rest.map((cell) => h("td", {}, cell));
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, heading)), h("tbody", {}, body));
  return [
    h("div", { role: "region", "aria-label": caption, tabindex: 0 }, table),
    h("small", {}, caption),
  ];
}

/** @param {import("./shell.js").Shell} shell Under Compare's panels. */
export function tables({ state, present }) {
  return !present.on && state.tables && h("div.bl-tables", {}, state.tables.map(captionedTable));
}
