/** The app's entry point in the browser: its adapter, and what leans on Streamlit's own page. */

import { adapter, shell } from "../../player/web/hosts/streamlit.js";
import { commitTyping, isTyping } from "../../player/web/vdom.js";
import { keepKeysInOrder } from "./grid.js";

const { connection, store, address } = shell;
const page = document.documentElement;

export const components = adapter;
keepKeysInOrder();

// Streamlit adds an entry to the history whenever it clears the query, and Back would then seem to
// do nothing. Here only a change of page makes one, and no entry is ever without the work.
const push = history.pushState.bind(history);
history.pushState = (state, unused, url) => {
  if (new URL(url ?? "", location.href).pathname !== location.pathname) push(state, unused, url);
  address?.write();
};

/** @param {string} path */
function goTo(path) {
  const name = shell.state.pages.find((each) => path.endsWith(`/${each}`));
  shell.act({ kind: "page", page: name ?? "playground" });
}

// Streamlit's change of page could overtake an action, which would then be applied to the wrong
// page. So while any is on its way, a link to a page is followed by an action, in its turn.
const followInTurn = (/** @type {MouseEvent} */ event) => {
  const link = /** @type {Element} */ (event.target).closest("a[data-testid*=Nav]");
  const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || inNewTab || !shell.state.page) return;
  commitTyping();
  if (!connection.behind) return;
  event.preventDefault();
  event.stopPropagation();
  goTo(link.pathname);
};
addEventListener("click", followInTurn, { capture: true });

// On a phone the menu of pages lies over the page, and Streamlit may leave it open after a choice.
const closeMenu = (/** @type {MouseEvent} */ { target }) => {
  if (!(/** @type {Element} */ (target).closest("a[data-testid=stSidebarNavLink]"))) return;
  const closer = ".stSidebar[data-collapsed=false] [data-testid=stSidebarCollapseButton] button";
  setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(closer))?.click());
};
addEventListener("click", closeMenu, { capture: true });

// Streamlit hears of Back first. So Python returns to the page of the field to take its text.
addEventListener("popstate", () => {
  if (!isTyping()) return;
  const { pathname } = location;
  shell.act({ kind: "page", page: shell.state.page });
  commitTyping();
  goTo(pathname);
});

// After a lost connection, the server may have forgotten the tab. It must hear before any click.
const STATE = "data-test-connection-state";
new MutationObserver((changes) => {
  const states = changes.map(({ target }) => /** @type {Element} */ (target).getAttribute(STATE));
  if (states.at(-1) !== "CONNECTED" || !shell.state.page) return;
  setStatus(null);
  connection.resend();
}).observe(page, { subtree: true, attributeFilter: [STATE] });

/** @param {string | null | undefined} words */
function setStatus(words) {
  shell.notices.status = words ? { words, fraction: null } : null;
  shell.render();
}

// Streamlit tells of a lost connection in a dialog that blocks the page, though playing and drawing
// need no server. The shell's own line takes its place, unless Streamlit has stopped trying.
new MutationObserver(() => {
  const dialog = document.querySelector("body > .stDialog");
  const lost = dialog?.querySelector("h2")?.textContent === "Connection error";
  const gaveUp = page.querySelector(`[${STATE}=DISCONNECTED_FOREVER]`);
  if (!lost || gaveUp || !shell.state.page) return;
  /** @type {HTMLElement | null} */ (dialog.querySelector("[aria-label=Close]"))?.click();
  setStatus(shell.adapter.silence);
}).observe(document.body, { childList: true });

// A click on one of Streamlit's buttons may be about the step on show, even during play.
addEventListener("pointerdown", () => shell.state.follows && connection.tellStep(), {
  capture: true,
});

// page.css styles these.
shell.addEventListener("render", () => {
  page.toggleAttribute("data-lab-connecting", !connection.known);
  page.toggleAttribute(
    "data-lab-behind",
    Boolean(shell.state.follows) && shell.state.step !== store.step,
  );
});
new ResizeObserver(() => {
  if (shell.state.page !== "playground")
    page.style.setProperty("--bl-shell", `${shell.root.offsetHeight}px`);
}).observe(shell.root);
