/** The static site's adapter: the shell's Python runs in a worker. */

/** @import {FromWorker} from "./worker.js" */

import { fromBase64 } from "../../dom.js";
import { Shell } from "../../shell/shell.js";
import { h, patch } from "../../shell/vdom.js";

/** Starting Python again costs less than waiting this long for a run that nobody wants now. */
const PATIENCE_MS = 8000;
const LARGEST_PICTURE = 600_000;
/** @type {Record<string, string>} */
const PAGES = { playground: "Playground", compare: "Compare", lessons: "Lessons" };

/** @type {{own: string, runtime: string, module: string, app: string, opening: string}} From build.py. */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const [own, runtime] = [site.own, site.runtime].map(
  (name) => new URL(`${name}/`, location.href).href,
);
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
    const addresses = { own, runtime, module: site.module };
    worker.postMessage({ addresses, request: JSON.stringify(request) });
  },
});
const { connection, notices, keeper, store } = shell;

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => started === worker && hear(data);
  started.onerror = ({ message }) =>
    hear({ kind: "failure", started: false, reason: message ?? "Its script is missing." });
  say({ words: "Starting Python in your browser" });
  return started;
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
  } else if (news.kind === "progress") {
    const { fraction, elapsed } = news;
    say({ words: "Training", fraction });
    const remaining = (elapsed * (1 - fraction)) / fraction;
    if (connection.outdated && elapsed > 1000 && remaining > PATIENCE_MS) restart(false);
  } else if (news.started && connection.actions.length) {
    notices.add(`Python could not make that change, so it is undone. ${news.reason}`);
    restart(true);
  } else {
    const words = `Python could not run, so nothing can be trained. Try reloading. ${news.reason}`;
    say({ words, fraction: null });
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

document.documentElement.toggleAttribute("data-embedded", query.includes("embed=true"));
main.replaceChildren(shell.root);
shell.addEventListener("render", () => {
  const { pages = [], page: now } = shell.state;
  const link = (/** @type {string} */ page) => {
    const onclick = () => shell.act({ kind: "page", page });
    return h("button", { "aria-current": page === now, onclick }, PAGES[page]);
  };
  patch(nav, pages.map(link));
});
addEventListener("popstate", () => shell.act({ kind: "page", page: shell.address?.page }));
addEventListener("pagehide", savePicture);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.emit("change"));
document.fonts.addEventListener("loadingdone", () => store.emit("change"));

const bare = query.every((parameter) => !parameter || parameter.startsWith("embed"));
const { saved } = keeper.tab;
const picture = saved ? keeper.tab.picture(site.own) : bare && site.opening;
if (picture) connection.receive(fromBase64(picture), Boolean(saved));
else connection.flush();
