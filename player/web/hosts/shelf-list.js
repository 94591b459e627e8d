/** The shelf as a list, in which a dataset is renamed or deleted. */

/** @import {Entry, Shelf} from "./shelf.js" */

import { el, iconButton } from "../dom.js";

/** @param {Shelf} shelf */
export function shelfList(shelf) {
  const root = el("div", { class: "bl-own", "data-testid": "shelf" });
  /** @type {Entry | undefined} */
  let deleted;

  const row = (/** @type {Entry} */ { id, name, count }) => {
    const field = el("input", { "aria-label": "Dataset name", value: name, maxlength: 80 });
    const remove = iconButton("clear", `Delete ${name}`, () => {
      deleted = shelf.entries.get(id);
      shelf.delete(id);
      /** @type {HTMLElement | null} */ (root.querySelector("p button"))?.focus();
    });
    field.onchange = () => {
      const entry = shelf.entries.get(id);
      field.value = field.value.trim() || name;
      for (const label of ["aria-label", "title"])
        remove.setAttribute(label, `Delete ${field.value}`);
      renaming = true;
      if (entry) shelf.put({ ...entry, name: field.value });
      renaming = false;
    };
    const size = `${count.toLocaleString("en")} point${count === 1 ? "" : "s"}`;
    return el("li", {}, field, remove, el("small", {}, size));
  };

  const undoLine = (/** @type {Entry} */ entry) => {
    const click = () => {
      deleted = undefined;
      shelf.put(entry);
    };
    const button = el("button", { type: "button", click }, "Put it back");
    return el("p", { role: "status" }, `Deleted “${entry.name}”. `, button);
  };

  // A name's field must stay while the click or the Tab that left it is still on its way.
  let renaming = false;
  const render = () => {
    if (renaming) return;
    const rows = [...shelf.entries.values()].sort((a, b) => b.created - a.created).map(row);
    const list = rows.length ? el("ul", {}, ...rows) : el("small", {}, "There are none yet.");
    root.replaceChildren(list, deleted ? undoLine(deleted) : "");
  };
  shelf.addEventListener("change", render);
  render();
  return root;
}
