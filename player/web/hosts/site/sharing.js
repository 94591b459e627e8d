/** The site's own folds: the visitor's datasets, and taking the work away or bringing it in. */

/** @import {Address} from "../address.js" */
/** @import {Playground} from "../playground/playground.js" */
/** @import {Shelf} from "../shelf.js" */
/** @import {Message} from "./keeper.js" */

import { el } from "../../dom.js";
import { linkBox } from "../link-box.js";
import { fold } from "../playground/form.js";
import { shelfList } from "../shelf-list.js";

const UNKEPT =
  "This browser cannot store your work, so it will not outlast this tab. " +
  "To keep it, save a project file under “Share and export”.";

/**
 * @param {Playground} playground
 * @param {Shelf} shelf
 */
export function addShelf(playground, shelf) {
  const words = el(
    "small",
    {},
    "What you draw is kept in this browser, even after the tab is closed.",
  );
  playground.settings.append(fold("Your datasets", words, shelfList(shelf)).root);
  let warned = false;
  return (/** @type {Message} */ { unsaved, notices }) => {
    if (shelf.fault) words.textContent = UNKEPT;
    if (!shelf.fault || !unsaved.length || warned) return;
    warned = true;
    playground.notify([...notices, UNKEPT]);
  };
}

/**
 * @param {Playground} playground
 * @param {Address} address
 * @param {{app: string, mostBytes: number}} site
 */
export function addSharing(playground, address, { app, mostBytes }) {
  const chooser = el("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    // Just enough of one that is too large for Python to say so.
    const text = await file.slice(0, mostBytes + 1).text();
    chooser.value = "";
    playground.edit({ kind: "file", file: file.name, text });
  };
  const button = (/** @type {string} */ label, /** @type {() => void} */ click) =>
    el("button", { type: "button", click }, label);
  const box = linkBox(address);
  const whole = el(
    "small",
    {},
    "This link opens the page as it is now. The address bar holds it too.",
  );
  const partial = el(
    "small",
    {},
    "This work is too large for a link. Share the project file instead.",
  );
  const rest = "CSV files, the other pages and the other exports need the full app, which ";
  const { root } = fold(
    "Share and export",
    whole,
    box.root,
    partial,
    button("Save a project file", () => playground.edit({ kind: "save" })),
    button("Open a project file", () => chooser.click()),
    chooser,
    el("small", {}, rest, "opens the same project files, and the part of a link from its “?” on."),
  );
  playground.settings.append(root);

  const toApp = el("a", { target: "_blank", rel: "noopener" }, "Open in the full app");
  if (app) document.querySelector("nav")?.append(toApp);
  const point = () => (toApp.href = `${app}/${new URL(address.link).search}`);
  playground.store.addEventListener("rest", point);

  return (/** @type {Message} */ { link, download }) => {
    whole.hidden = box.root.hidden = !link?.whole;
    partial.hidden = !whole.hidden;
    box.show();
    point();
    if (!download) return;
    const href = URL.createObjectURL(new Blob([download.text]));
    el("a", { href, download: download.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
