/** Opening one of the user's own datasets, from the gallery or from a notice. */

/** @import {Shell} from "./shell.js" */

/**
 * @param {Shell} shell
 * @param {string} id
 */
export function openDataset(shell, id) {
  const dataset = shell.keeper.datasets.all.find((each) => each.id === id);
  if (dataset) shell.act({ kind: "open", id, points: dataset.points, extent: dataset.frame });
  else shell.notices.add("That dataset has been deleted, perhaps in another tab.");
}
