/** Life in another page's frame, whose sandbox may forbid storage, downloads and new tabs. */

/** @import {Shell} from "./shell.js" */

import { listenWeakly } from "../dom.js";
import { attempt } from "../sync/storage.js";
import { button } from "./fields.js";
import { h } from "../vdom.js";

export const EMBEDDED = new URLSearchParams(location.search).get("embed") === "true";
const MOST_COPIED = 5 << 20;

/**
 * A link out of the frame. Where a sandbox blocks or follows it, there is the address to copy.
 * @param {Shell} shell
 */
export function newTabLink(shell) {
  const href = shell.address?.unembedded;
  const framed = window !== top;
  if (!href?.startsWith("http") || !(framed || origin === "null")) return null;
  if (framed && !shell.local.noTabs) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      shell.local.noTabs = !attempt(() => open(href));
      shell.render();
    };
    return h("a.bl-new-tab", { href, target: "_blank", onclick }, "Open it in its own tab");
  }
  const onfocus = (/** @type {any} */ { target }) => target.select();
  const field = h("input", { readonly: "", value: href, onfocus });
  return h("label.bl-new-tab", {}, "Copy this address into a new tab:", field);
}

/**
 * A sandbox drops a download without a word to the page, so wherever one might, the user is told.
 * @param {Shell} shell
 */
export function watchDownloads(shell) {
  const type = /** @type {any} */ ("boundary-lab:download");
  listenWeakly(shell.root, window, type, async ({ detail: { name, file } }) => {
    if (!shell.address || canDownload()) return;
    const text = !/\.(png|gif|zip)$/.test(name) && file.size < MOST_COPIED && (await file.text());
    let label = "Copy the file's text";
    const take = () => {
      label = copy(text) ? "Copied: paste it into a file of that name" : "It could not be copied";
      shell.render();
    };
    const words = `If ${name} did not arrive, the page around this one blocks downloads.`;
    shell.notices.add(words, null, undefined, () => [
      newTabLink(shell),
      text && button(label, take),
    ]);
  });
}

/** Whether that is certain. The frames of another site's page cannot be looked at. */
function canDownload() {
  for (let at = /** @type {Window} */ (window); at !== at.parent; at = at.parent) {
    const frame = attempt(() => at.frameElement);
    const sandbox = frame?.getAttribute("sandbox") ?? "allow-downloads";
    if (!frame || !sandbox.includes("allow-downloads")) return false;
  }
  return origin !== "null" || location.protocol === "file:";
}

/** @param {string} text The newer clipboard interface is forbidden to most frames. */
function copy(text) {
  const give = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);
  return copied;
}
