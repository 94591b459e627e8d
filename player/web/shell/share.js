/** The Share panel: the link, the files, the pictures, and a stop for the user's lecture. */

/** @import {Shell} from "./shell.js" */

import { closeMenu } from "../controls/menu.js";
import { formats, save } from "../figures/save.js";
import { mainFigure } from "../views/player-figure.js";
import { button } from "./fields.js";
import { textField, unsavedText } from "./text.js";
import { h } from "../vdom.js";

/** As in core/lectures/lecture.py. */
const MAX_LENGTH = { title: 100, note: 400 };

/** @param {Shell} shell */
export function share(shell) {
  const { state, adapter } = shell;
  const inApp = adapter.app && shell.address?.link(`${adapter.app}/`);
  return [
    link(shell),
    h("h2", {}, "Save"),
    files(shell),
    inApp &&
      h("a", { href: !shell.connection.behind && inApp, target: "_blank" }, "Open in the full app"),
    state.pages.includes("lectures") && !state.lectures && addStop(shell),
  ];
}

/** @param {Shell} shell A row for each kind of file. A button's full name is for those who hear it. */
function files(shell) {
  const offered = (/** @type {string} */ wanted) =>
    shell.state.downloads
      .filter(({ row }) => row === wanted)
      .map(({ name, label, short, help }) => {
        const props = { key: name, "aria-label": label, title: help };
        return button(short, () => shell.change(name, null, false), props);
      });
  const choose = () => {
    closeMenu();
    shell.chooser.click();
  };
  const open = button("Open", choose, {
    "aria-label": "Open a project file",
    title: "Open a project file",
  });
  const rows = {
    "Page (HTML)": offered("page"),
    Picture: pictures(shell),
    "Table (CSV)": offered("table"),
    Project: [...offered("project"), open],
  };
  const filled = Object.entries(rows).filter(([, buttons]) => buttons.length);
  return h(
    "div.bl-files",
    {},
    filled.map(([heading, buttons]) => [h("small", {}, heading), h("div", {}, buttons)]),
  );
}

/** @param {Shell} shell */
function pictures({ state, player }) {
  if (!player) return [];
  const subject = state.page === "compare" ? "Panels" : "Stage";
  const unseen = (/** @type {string} */ text) => h("span.bl-only-heard", {}, text);
  return formats(player.scene?.kind !== "still").map(([format, title]) => {
    const before = `${format === "gif" ? "Animation" : subject} (`;
    const label = h("span", {}, unseen(before), format.toUpperCase(), unseen(")"));
    const click = () => save((playing) => mainFigure(player, playing), format);
    return button(label, click, { title });
  });
}

/** @param {Shell} shell It has the step on show, even during play. */
function link({ state, address, connection: { behind }, local, root }) {
  if (!address || !state.link) return null;
  const shared = address.link();
  if (!shared)
    return h("p", {}, "This work is too large for a link. Share the project file instead.");
  const onclick = (/** @type {any} */ { target }) => {
    /** @type {HTMLInputElement} */ (root.querySelector("[data-testid=link]")).select();
    // The newer clipboard interface is missing on plain HTTP, which is how a class is served.
    local.copied = document.execCommand("copy") && shared;
    target.firstChild.textContent = local.copied ? "Copied" : "Copy";
    target.focus();
  };
  const field = { "aria-label": "Link", "data-testid": "link", readonly: "" };
  const value = { value: behind ? "" : shared, placeholder: "Waiting for your last change…" };
  return [
    h("h2", {}, "Link to this page, as it is now"),
    h(
      "div.bl-line",
      {},
      h("input", {
        ...field,
        ...value,
        onfocus: (/** @type {any} */ { target }) => target.select(),
      }),
      h(
        "button",
        { "aria-live": "polite", disabled: behind, onclick },
        local.copied === shared ? "Copied" : "Copy",
      ),
    ),
    shared.includes("#") && h("small", {}, "It holds your points, which the address bar does not."),
  ];
}

/** @param {Shell} shell */
function addStop(shell) {
  const stop = (shell.local.newStop ??= { title: "", note: "" });
  const field = (/** @type {"title" | "note"} */ part) => ({
    name: `new stop's ${part}`,
    value: stop[part],
    most: MAX_LENGTH[part],
    save: (/** @type {string} */ text) => (stop[part] = text),
  });
  const [title, note] = [field("title"), field("note")];
  const tooLong = Boolean(unsavedText(shell, title) || unsavedText(shell, note));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    delete shell.local.newStop;
    closeMenu();
    shell.act({ kind: "add_stop", title: stop.title, note: stop.note });
  };
  return h(
    "form",
    { onsubmit },
    h("h2", {}, "Keep this page as a stop of my lecture"),
    textField(shell, "input", title, {
      "aria-label": "Title",
      placeholder: "Title",
      autocomplete: "off",
    }),
    textField(shell, "textarea", note, {
      "aria-label": "Note",
      placeholder: "Note, with Markdown and $TeX$",
    }),
    h("button", { type: "submit", disabled: tooLong }, "Add to my lecture"),
  );
}
