/** Files on their way in, whether chosen, dropped or pasted, and on their way out. */

/** @import {Shell} from "./shell.js" */

import { closeMenu } from "../controls/menu.js";
import { fromBase64, listenWeakly, saveAs } from "../dom.js";
import { withFigures } from "../figures/report.js";

/** Jupyter takes messages of 10 MB, and Streamlit of 25. */
const PART_BYTES = 2 << 20;
/** Just over the limit in core/limits.py. Python refuses a larger file by its size alone. */
const MOST_BYTES = 51 << 20;
/** What is pasted in or inside one of these is its own. A grid is a canvas with its cells inside. */
const TAKES_TEXT =
  "input[type=text], input:not([type], [readonly]), textarea, canvas, [contenteditable]";

/**
 * @param {Shell} shell
 * @param {File} file
 * @param {boolean} [classify] Whether its rows are for the model on show, and not to learn from.
 */
export async function openFile(shell, file, classify = false) {
  const { name, size } = file;
  try {
    for (let at = 0; at < size && size < MOST_BYTES; at += PART_BYTES) {
      shell.act({ kind: "file_part", at, bytes: await base64(file.slice(at, at + PART_BYTES)) });
    }
    shell.act({ kind: "file", name, size, classify });
  } catch {
    shell.notices.add(`${name} could not be read. It may be a folder, or have been moved.`);
  }
}

/** @param {string} text Its first character says that it is UTF-8. */
export const pastedCells = (text) => new File(["\ufeff", text], "Pasted cells");

/**
 * A table may be dropped anywhere on the shell, or pasted while no field wants the text.
 * @param {Shell} shell
 */
export function takeFiles(shell) {
  const { chooser } = shell;
  chooser.onchange = async () => {
    if (chooser.files?.length) await openFile(shell, chooser.files[0]);
    chooser.value = "";
  };
  for (const zone of [shell.root, shell.importer]) {
    zone.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.dataset.dropping = "";
    };
    zone.ondragleave = () => delete zone.dataset.dropping;
    zone.ondrop = (event) => {
      delete zone.dataset.dropping;
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFile(shell, event.dataTransfer.files[0]);
    };
  }
  listenWeakly(shell.root, document, "paste", (event) => {
    const path = event.composedPath();
    const data = /** @type {ClipboardEvent} */ (event).clipboardData;
    const wanted = path.some((node) => node instanceof Element && node.matches(TAKES_TEXT));
    if (wanted || !data || !shell.state.gallery || !path.includes(shell.root.getRootNode())) return;
    // A spreadsheet also puts a picture of its cells on the clipboard. One line is no table.
    const text = data.getData("text");
    const file = text.trim().includes("\n") ? pastedCells(text) : data.files[0];
    if (!file || file.type.startsWith("image/")) return;
    closeMenu();
    openFile(shell, file);
  });
}

/**
 * @param {Shell} shell
 * @param {{name: string, bytes: string, scene?: string}} file In base 64. A report has a scene.
 */
export async function download(shell, { name, bytes, scene }) {
  try {
    const content = scene
      ? await withFigures(fromBase64(bytes), fromBase64(scene))
      : fromBase64(bytes);
    saveAs(name, new Blob([content]));
  } catch (error) {
    shell.notices.add(`${name} could not be saved. ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.readAsDataURL(blob);
  });
}
