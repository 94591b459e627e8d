/** What the shell adds to the Result view: its buttons, and what cross-validation has found. */

/** @import {Shell} from "./shell.js" */

import { widget } from "./fields.js";
import { classifyButton } from "./new-rows.js";
import { h, patch } from "../vdom.js";

/** @param {import("../sync/types.js").Action} action Whether it changes no data and no setting. */
function isHarmless(action) {
  if (action.kind === "control") return /^(result|save)\./.test(action.name);
  return action.kind === "seek" || action.kind === "view";
}

/**
 * @param {Shell} shell
 * @param {import("../views/side.js").Side} side
 */
export function drawJudging(shell, { result: { actions }, underProbe }) {
  const { state, connection } = shell;
  // Until Python has answered a change, it cannot say whether the result still holds.
  const found = connection.actions.every(isHarmless) && state.crossValidation;
  const buttons = state.judging.map((field) => widget(shell, field));
  patch(
    actions,
    h("p.bl-cross-validation", { role: "status", "data-testid": "cross-validation" }, found),
    h("div.bl-line", {}, buttons, classifyButton(shell, "New rows")),
  );
  patch(underProbe, classifyButton(shell, "New rows to probe"));
}
