/** The static site's adapter: the shell's Python runs in a worker. */

/** @import {FromWorker} from "./worker.js" */
/** @import {Site} from "./types.js" */

import { el, fromBase64, pageData } from "../../dom.js";
import { EMBEDDED, newTabLink } from "../../shell/frames.js";
import { Shell } from "../../shell/shell.js";
import { commitTyping, h, patch } from "../../vdom.js";
import { holdsWork } from "../../sync/tab.js";
import { ISOLATED, fromScript } from "./files.js";
import { preview } from "./preview.js";
import { STAGES, fetching, moduleAddress, starting } from "./starting.js";

/** Starting Python again costs less than waiting this long for a run that nobody wants now. */
const PATIENCE_MS = 8000;
const LARGEST_PICTURE = 600_000;
/** @type {Record<string, string>} */
const PAGES = { playground: "Playground", compare: "Compare", lessons: "Lessons" };

/** @type {Site} */
const site = pageData("site");
const root = new URL(".", location.href).href;
const script = `${site.folder}/hosts/site/worker.js`;
const [main, nav] = ["main", "nav"].map(
  (tag) => /** @type {HTMLElement} */ (document.querySelector(tag)),
);

/** @type {Promise<Worker> | undefined} */
let worker;
/** @type {Promise<Record<string, ArrayBuffer>> | undefined} By path, if the worker cannot fetch them. */
let carried;
const shell = new Shell({
  pagesIn: "query",
  app: site.app,
  send(request) {
    const text = JSON.stringify(request);
    (worker ??= start()).then(
      (started) => started.postMessage(text),
      (error) => giveUp(error.message),
    );
  },
});
const { connection, notices, keeper, store } = shell;

async function start() {
  say(starting(0));
  const files = ISOLATED ? await (carried ??= carry()) : null;
  const started = new Worker(files ? moduleAddress(files[script]) : script, { type: "module" });
  started.onmessage = ({ data }) => hear(data);
  // Browsers give no message if the worker's script could not be had.
  started.onerror = ({ message }) =>
    giveUp(
      message ||
        (files ? "This page may start no worker." : `${root}${script} could not be fetched.`),
    );
  started.postMessage({ root, site: { ...site, opening: "" }, files });
  return started;
}

async function carry() {
  const sizes = Object.entries(site.sizes);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  let bytes = 0;
  const files = sizes.map(async ([path, size]) => {
    const file = await (await fromScript(path)).arrayBuffer();
    hear(fetching((bytes += size), total));
    return [path, file];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** @param {string} reason */
function giveUp(reason) {
  const words = `Python could not run, so nothing can be trained. ${reason}`;
  say({ words, fraction: null, more: () => newTabLink(shell) });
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

/** @param {boolean} undo Ending the worker is the only way to interrupt it, on a plain web server. */
function restart(undo) {
  worker?.then((old) => ((old.onmessage = null), old.terminate()));
  [worker, connection.known] = [undefined, false];
  connection.resend(undo);
}

/** A run that the user has changed is out of date, and painting it would slow Python's start. */
function holdWhilePythonStarts() {
  const hasItsFiles = (notices.status?.fraction ?? 0) >= STAGES.fetched;
  const held = !connection.known && connection.behind && hasItsFiles;
  if (held === store.held) return;
  store.held = held;
  store.emit("change");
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
  const text = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  keeper.tab.picture(site.folder, keeper.records, text);
}

document.documentElement.toggleAttribute("data-embedded", EMBEDDED);
const waiting = el("div", { class: "bl-waiting" });
main.replaceChildren(shell.root);
shell.addEventListener("render", () => {
  const { pages = [], page: now } = shell.state;
  const link = (/** @type {import("../../shell/types.js").Page} */ page) => {
    const onclick = () => shell.act({ kind: "page", page });
    return h("button", { "aria-current": page === now, onclick }, PAGES[page]);
  };
  patch(nav, pages.map(link));
  if (now) waiting.remove();
  holdWhilePythonStarts();
});
addEventListener("popstate", () => {
  commitTyping();
  const page = shell.state.pages?.find((each) => each === shell.address?.page);
  shell.act({ kind: "page", page: page ?? "playground" });
});
addEventListener("pagehide", savePicture);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.emit("change"));
document.fonts.addEventListener("loadingdone", () => store.emit("change"));

// Python takes longest, so it begins before the first picture is painted.
worker = start();
worker.catch((error) => giveUp(error.message));

const { saved } = keeper.tab;
const names = [...new URLSearchParams(location.search).keys()];
const bare = names.every((name) => name.startsWith("embed")) && !holdsWork(location.href);
// The answer in the page was made for the bare address, in a browser that has no records.
const wouldMislead = site.showsProgress && Object.keys(keeper.records).length > 0;
const built = bare && !wouldMislead && site.opening;
const picture = saved ? keeper.tab.picture(site.folder, keeper.records) : built;
if (picture) connection.receive(fromBase64(picture), Boolean(saved));
else {
  main.prepend(waiting);
  if (bare && !saved) shell.act({ kind: "page", page: site.page });
  else connection.flush();
  preview(site, keeper).then((points) => points && waiting.append(points));
}
