/** A field for text that has a limit on its length. */

/** @import {Shell} from "./shell.js" */

import { lengthWarning } from "../controls/length.js";
import { h } from "../vdom.js";

/**
 * @typedef {object} Text
 * @property {string} name Tells the field from every other in the shell.
 * @property {string} value The text that is saved.
 * @property {number} most How many characters can be saved.
 * @property {(text: string) => void} save
 * @property {boolean} [whenDone] Whether to save when the user has finished, and not at each key.
 */

/**
 * The text that the user has typed over a saved one, if it is too long to be saved in its turn.
 * @param {Shell} shell
 * @param {Pick<Text, "name" | "value">} field
 */
export function unsavedText(shell, { name, value }) {
  const draft = shell.drafts.get(name);
  return draft?.typedOver === value ? draft.text : undefined;
}

/**
 * The field, and a warning while its text is too long. Such text stays there to be shortened.
 * @param {Shell} shell
 * @param {"input" | "textarea"} tag
 * @param {Text} field
 * @param {Record<string, unknown>} props
 */
export function textField(shell, tag, field, props) {
  const { name, value, most, save, whenDone } = field;
  const unsaved = unsavedText(shell, field);
  const oninput = (/** @type {any} */ { target }) => {
    if (lengthWarning(target.value, most)) {
      shell.drafts.set(name, { text: target.value, typedOver: value });
    } else {
      shell.drafts.delete(name);
      if (!whenDone) save(target.value);
    }
    shell.render();
  };
  const onchange = (/** @type {any} */ { target }) => {
    if (whenDone && !lengthWarning(target.value, most)) save(target.value);
  };
  return [
    h(tag, {
      ...props,
      type: tag === "input" ? "text" : null,
      "aria-invalid": unsaved ? true : null,
      value: unsaved ?? value,
      oninput,
      onchange,
    }),
    unsaved && h("small.bl-too-long", { role: "alert" }, lengthWarning(unsaved, most)),
  ];
}
