/** What the shell adds to the Result view: its buttons, and what cross-validation has found. */

/** @import {Shell} from "./shell.js" */

import { widget } from "./fields.js";
import { h } from "./vdom.js";

/** @param {import("../sync/types.js").Action} action Whether it changes no data and no setting. */
function isHarmless(action) {
  if (action.kind === "control") return /^(result|save)\./.test(action.name);
  return action.kind === "seek" || action.kind === "view";
}

/** @param {Shell} shell */
export function judging(shell) {
  const { state, connection } = shell;
  // Until Python has answered a change, it cannot say whether the result still holds.
  const settled = connection.actions.every(isHarmless);
  const found = settled && state.crossValidation;
  return [
    h("p.bl-cross-validation", { role: "status", "data-testid": "cross-validation" }, found),
    h(
      "div.bl-line",
      {},
      state.judging.map((field) => widget(shell, field)),
    ),
  ];
}
