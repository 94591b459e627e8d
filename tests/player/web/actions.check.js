/** For the type check alone, which fails if a line that expects an error has none. */

/** @import {Shell} from "../../../player/web/shell/shell.js" */

/** @param {Shell} shell */
export function actionsThatPythonDoesNotKnow(shell) {
  // @ts-expect-error There is no such kind.
  shell.act({ kind: "undo_everything" });
  // @ts-expect-error It lacks its lesson.
  shell.act({ kind: "start_lesson" });
  // @ts-expect-error A clicker has only two ways.
  shell.act({ kind: "click", way: 2 });
  // @ts-expect-error The player's edits are checked too.
  shell.store.edit({ kind: "delete_class", label: 0 });
}
