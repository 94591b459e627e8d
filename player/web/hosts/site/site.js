/** The static site's adapter: the shell's Python runs in a worker. */

/** @import {FromWorker} from "./worker.js" */
/** @import {Site} from "./types.js" */

import { el, fromBase64 } from "../../dom.js";
import { EMBEDDED, ownTab } from "../../shell/frames.js";
import { Shell } from "../../shell/shell.js";
import { h, patch } from "../../shell/vdom.js";
import { preview } from "./preview.js";

/** Starting Python again costs less than waiting this long for a run that nobody wants now. */
const PATIENCE_MS = 8000;
const LARGEST_PICTURE = 600_000;
/** @type {Record<string, string>} */
const PAGES = { playground: "Playground", compare: "Compare", lessons: "Lessons" };

/** @type {Site} */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const root = new URL(".", location.href).href;
const script = `${root}${site.own}/hosts/site/worker.js`;
/** In a sandbox, or on a disk, the page has no origin, and so even its own files are foreign. */
const isolated = origin === "null";
const [main, nav] = ["main", "nav"].map(
  (tag) => /** @type {HTMLElement} */ (document.querySelector(tag)),
);
const query = location.search.slice(1).split("&");

/** @type {Worker | undefined} */
let worker;
const shell = new Shell({
  pagesIn: "query",
  app: site.app,
  send(request) {
    worker ??= start();
    worker?.postMessage({ root, site: { ...site, opening: "" }, request: JSON.stringify(request) });
  },
});
const { connection, notices, keeper, store } = shell;

function start() {
  say({ words: "Starting Python in your browser" });
  // No worker can start from a foreign script, but it may import one whose server allows that.
  const importing = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(script)}`)}`;
  try {
    const started = new Worker(isolated ? importing : script, { type: "module" });
    started.onmessage = ({ data }) => started === worker && hear(data);
    started.onerror = ({ message }) => cannotStart(message);
    return started;
  } catch (error) {
    return void cannotStart(String(error));
  }
}

/** @param {string} [message] Browsers give none if the worker's script could not be had. */
function cannotStart(message) {
  if (location.protocol === "file:") giveUp("This page needs a web server, and is on a disk.");
  else if (isolated) giveUp("The page is in a sandbox, which keeps it from its own files.");
  else giveUp(message || `${script} could not be fetched.`);
}

/** @param {string} reason */
function giveUp(reason) {
  const words = `Python could not run, so nothing can be trained. ${reason}`;
  say({ words, fraction: null, more: () => ownTab(shell) });
}

/** @param {import("../../shell/notices.js").Notices["status"]} status */
function say(status) {
  notices.status = status;
  shell.render();
}

/** @param {FromWorker} news */
function hear(news) {
  if (news.kind === "answer") {
    notices.status = null;
    connection.receive(news.answer);
  } else if (news.kind === "loading") {
    if (notices.status?.fraction !== null) say(news); // Other files still come after one has failed.
  } else if (news.kind === "progress") {
    const { fraction, elapsed } = news;
    say(news);
    const remaining = (elapsed * (1 - fraction)) / fraction;
    // Only this worker has the parts of a file that it is reading.
    const unwanted = connection.outdated && !shell.pending({ kind: "file" });
    if (unwanted && elapsed > 1000 && remaining > PATIENCE_MS) restart(false);
  } else if (news.started && connection.actions.length) {
    notices.add(`Python could not make that change, so it is undone. ${news.reason}`);
    restart(true);
  } else {
    giveUp(`${news.reason} Try reloading.`);
  }
}

/** @param {boolean} undo Ending the worker is the only way to interrupt it, on a plain host. */
function restart(undo) {
  worker?.terminate();
  [worker, connection.known] = [undefined, false];
  connection.resend(undo);
}

/** The state on show as an answer of its own, which the next load shows while Python starts. */
function savePicture() {
  const { packed = new Uint8Array(), ...parts } = shell.state;
  if (!parts.page || parts.progress || packed.length > LARGEST_PICTURE) return;
  const small = Object.entries(parts).filter(([name]) => !/^(scene|attachment:)/.test(name));
  const changed = Object.fromEntries(small);
  const answer = {
    session: "saved",
    revision: 1,
    confirmed: {},
    changed,
    removed: [],
    effects: [],
  };
  const header = new TextEncoder().encode(JSON.stringify(answer));
  const bytes = [...new Uint8Array(Uint32Array.of(header.length).buffer), ...header, ...packed];
  keeper.tab.picture(site.own, btoa(bytes.map((byte) => String.fromCharCode(byte)).join("")));
}

document.documentElement.toggleAttribute("data-embedded", EMBEDDED);
const waiting = el("div", { class: "bl-waiting" });
main.replaceChildren(shell.root);
shell.addEventListener("render", () => {
  const { pages = [], page: now } = shell.state;
  const link = (/** @type {string} */ page) => {
    const onclick = () => shell.act({ kind: "page", page });
    return h("button", { "aria-current": page === now, onclick }, PAGES[page]);
  };
  patch(nav, pages.map(link));
  if (now) waiting.remove();
});
addEventListener("popstate", () => shell.act({ kind: "page", page: shell.address?.page }));
addEventListener("pagehide", savePicture);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.emit("change"));
document.fonts.addEventListener("loadingdone", () => store.emit("change"));

const bare = query.every((parameter) => !parameter || parameter.startsWith("embed"));
const { saved } = keeper.tab;
const picture = saved ? keeper.tab.picture(site.own) : bare && site.opening;
if (picture) connection.receive(fromBase64(picture), Boolean(saved));
else {
  main.prepend(waiting);
  connection.flush();
  preview(site, keeper).then((points) => points && waiting.append(points));
}
