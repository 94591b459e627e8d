/** The Data menu: a picture of each example, and of each of the user's own datasets. */

/** @import {Dataset} from "../sync/datasets.js" */
/** @import {Shell} from "./shell.js" */

import { closeMenu } from "../controls/menu.js";
import { button, labelled } from "./fields.js";
import { combobox, options } from "./menus.js";
import { classifyForm } from "./new-rows.js";
import { openDataset } from "./own-data.js";
import { textField } from "./text.js";
import { h } from "../vdom.js";

const MAX_NAME = 80;

/** @param {Shell} shell */
export function gallery(shell) {
  const { gallery: shown, examples } = shell.state;
  if (!shown) return null;
  const own = shell.keeper.datasets.all;
  const asked = askedFor(shell);
  const chosen = asked ?? shown.chosen;
  const example = asked === undefined ? undefined : examples.find(([name]) => name === chosen);
  const text = example?.[1] ?? own.find(({ id }) => id === chosen)?.name ?? shown.name;
  const choose = (/** @type {string} */ name) => shell.change("data", name);
  const content = () => [
    h(
      "div.bl-starts",
      {},
      button("Draw your own", () => (closeMenu(), choose("blank"))),
      button("Open, drop or paste a table", () => (closeMenu(), shell.chooser.click())),
    ),
    classifyForm(shell),
    h("h2", {}, "Examples"),
    options("Data", examples, chosen, choose),
    h(
      "div.bl-shape",
      {},
      shown.fields.map((field) => labelled(shell, field)),
    ),
    h("h2", {}, "Yours"),
    yours(shell, own, chosen),
  ];
  const svg = example?.[3] ?? shown.picture;
  return combobox(shell, { label: "Data", text, svg }, content, () => shell.keeper.datasets.load());
}

/**
 * The example or the dataset that the user has chosen, while Python has yet to answer.
 * @param {Shell} shell
 */
function askedFor({ connection }) {
  for (const action of connection.actions.toReversed()) {
    if (action.kind === "open") return action.id;
    if (action.kind === "control" && action.name === "data") return String(action.value);
  }
  return undefined;
}

/**
 * @param {Shell} shell
 * @param {Dataset[]} own
 * @param {string | null} chosen
 */
function yours(shell, own, chosen) {
  const { keeper, local } = shell;
  const points = (/** @type {number} */ n) =>
    `${n.toLocaleString("en")} point${n === 1 ? "" : "s"}`;
  /** @type {import("./types.js").Field["options"]} */
  const tiles = own.map(({ id, name, count, picture }) => [id, name, points(count), picture]);
  /** @type {(id: string, dataset: Dataset | null, deleted?: Dataset) => void} */
  const edit = (id, dataset, deleted) => {
    local.deleted = deleted;
    keeper.datasets.edit(id, dataset);
  };
  const row = (/** @type {Dataset} */ dataset) => {
    const { id, name } = dataset;
    const save = (/** @type {string} */ text) => keeper.renameDataset(id, text.trim() || name);
    const typed = { name: `dataset ${id}`, value: name, most: MAX_NAME, save, whenDone: true };
    const [input, warning] = textField(shell, "input", typed, { "aria-label": "Dataset name" });
    return h(
      "div.bl-line",
      { key: id },
      input,
      button("Delete", () => edit(id, null, dataset), { "aria-label": `Delete ${name}` }),
      warning,
    );
  };
  const { deleted } = local;
  return [
    own.length > 0 && [
      options("Yours", tiles, chosen, (id) => openDataset(shell, id)),
      h("details", { "data-testid": "shelf" }, h("summary", {}, "Rename or delete"), own.map(row)),
    ],
    deleted &&
      h(
        "p.bl-line",
        { role: "status" },
        `Deleted “${deleted.name}”.`,
        button("Put it back", () => edit(deleted.id, deleted)),
      ),
    h("small", {}, `Drawings and tables that you open are ${keeper.whereKept}.`),
  ];
}
