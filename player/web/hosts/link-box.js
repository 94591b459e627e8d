/** The link to the work as it is now, with the step on show even during play. */

import { el } from "../dom.js";

/** @param {import("./address.js").Address} address */
export function linkBox(address) {
  const field = el("input", { "aria-label": "Link", readonly: "", "data-testid": "link" });
  const show = () => {
    if (!field.isConnected || field.value === address.link) return;
    field.value = address.link;
    if (document.activeElement === field) field.select();
    button.textContent = "Copy";
  };
  const click = () => {
    show();
    field.select();
    // The newer clipboard interface is missing on plain HTTP, which is how a class is served.
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy";
    button.focus();
  };
  const button = el("button", { type: "button", "aria-live": "polite", click }, "Copy");
  field.onfocus = () => field.select();
  for (const event of ["step", "change"]) address.store.addEventListener(event, show);
  return { root: el("div", { class: "bl-link" }, field, button), show };
}
