/** The bar: the five controls that are always at hand, and the way to everything else. */

/** @import {Shell} from "./shell.js" */
/** @import {Field} from "./types.js" */

import { button, labelled, latest, reading, widget } from "./fields.js";
import { EMBEDDED } from "./frames.js";
import { gallery } from "./gallery.js";
import { combobox, menuButton, options } from "./menus.js";
import { share } from "./share.js";
import { startButton } from "./start-here.js";
import { h } from "../vdom.js";

/**
 * @param {Shell} shell
 * @param {boolean} offersStart False while the way into Start here is elsewhere.
 */
export function bar(shell, offersStart) {
  const { state, present } = shell;
  const sections = () =>
    state.settings.map(({ title, fields }) =>
      h(
        "section",
        { key: title },
        h("h2", {}, title),
        fields.map((f) => labelled(shell, f)),
      ),
    );
  const { resumable } = state;
  const resume = () => present.start(resumable?.lecture);
  return h(
    "div.bl-bar",
    {},
    h(
      "div.bl-at-hand",
      {},
      gallery(shell),
      state.bar.map((field) => atHand(shell, field)),
    ),
    !present.on &&
      h(
        "div.bl-actions",
        {},
        state.settings.length > 0 && menuButton(shell, "More settings", sections),
        EMBEDDED && wayToLessons(shell),
        resumable &&
          button(
            "Resume",
            resume,
            { title: `The lecture, at stop ${resumable.stop}` },
            "button.bl-primary",
          ),
        menuButton(shell, "Share", () => share(shell)),
        button("Present", () => present.start(), {
          name: "present",
          title: "Full screen, large type",
        }),
        state.page === "playground" && offersStart && startButton(shell),
      ),
  );
}

/** @param {Shell} shell An embedded page has no menu of pages. An open lesson has its own way. */
function wayToLessons(shell) {
  const { page: now, pages, lesson } = shell.state;
  if (!pages.includes("lessons") || lesson) return null;
  const page = now === "lessons" ? "playground" : "lessons";
  return button(page === "lessons" ? "Lessons" : "Playground", () =>
    shell.act({ kind: "page", page }),
  );
}

/**
 * @param {Shell} shell
 * @param {Field} given
 */
function atHand(shell, given) {
  const field = latest(shell, given);
  const { name, label, help, locked, value } = field;
  const text = reading(field) ?? "";
  if (field.kind === "menu") {
    const choose = (/** @type {string} */ next) => next === value || shell.change(name, next);
    const list = () => options(label, field.options, value, choose);
    return combobox(shell, { label, text, locked, badge: field.badge }, list);
  }
  const rate = name === "learning_rate" && value === null && shell.state.automaticRate;
  return h(
    "div.bl-box.bl-slider",
    { key: name, "data-name": label, title: rate ? `${help} It starts at ${rate}.` : help },
    h("small", {}, label),
    h("span", { "aria-hidden": true }, text),
    widget(shell, field),
  );
}

/** @param {Shell} shell Under the bar: Compare's panels, and a setting that would act unseen. */
export function extras(shell) {
  const each = shell.state.extras.map((field) => [
    field.kind === "buttons" && h("span", { title: field.help }, field.label),
    widget(shell, latest(shell, field)),
  ]);
  return !shell.present.on && each.length > 0 && h("div.bl-line", {}, each);
}

/** @param {Shell} shell Says that the work on show is not the user's own, with the way back. */
export function visitLine(shell) {
  const { visit } = shell.state;
  if (!visit || shell.present.on) return null;
  return h(
    "div.bl-line",
    { "data-testid": "visit" },
    h("span", {}, `${visit} Your earlier work is set aside.`),
    button("Bring mine back", () => shell.act({ kind: "close_visit" })),
    button("Keep this", () => shell.act({ kind: "keep_visit" }), {
      title: "It takes the place of your earlier work. Undo brings your points back.",
    }),
  );
}

/** @param {Shell} shell Under Compare's panels. */
export function tables({ state, present }) {
  const table = (/** @type {string[][]} */ [head, ...rows]) =>
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          head.map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map(([name, ...cells]) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, name),
            cells.map((cell) => h("td", {}, cell)),
          ),
        ),
      ),
    );
  const each = state.tables?.map(({ caption, rows }) => [
    h("div", { role: "region", "aria-label": caption, tabindex: 0 }, table(rows)),
    h("small", {}, caption),
  ]);
  return !present.on && each && h("div.bl-tables", {}, each);
}
