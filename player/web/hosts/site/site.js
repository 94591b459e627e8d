/** The static site's entry point: a playground whose Python runs in a worker. */

/** @import {Report} from "../playground/playground.js" */
/** @import {Message, Picture} from "./keeper.js" */
/** @import {FromWorker} from "./python.js" */

import { Playground } from "../playground/playground.js";
import { Keeper } from "./keeper.js";
import { addLessonBar } from "./lesson-bar.js";
import { Reader } from "./lessons.js";
import { Python } from "./python.js";
import { addSharing, addShelf } from "./sharing.js";

/** Starting Python again costs less than waiting this long for a run that nobody wants now. */
const PATIENCE_MS = 8000;

/**
 * From player/hosts/site/build.py.
 * @type {{own: string, runtime: string, module: string, app: string, hasLessons: boolean, mostBytes: number, opening: Picture}}
 */
const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const [own, runtime] = [site.own, site.runtime].map(
  (name) => new URL(`${name}/`, location.href).href,
);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const keeper = new Keeper(site.own);
const python = new Python({ own, runtime, module: site.module }, hear);
const query = location.search.slice(1).split("&");
const work = query.filter((parameter) => parameter && !parameter.startsWith("embed")).join("&");
/** A link with a lesson's name and nothing else is a link to its question. */
const asked = /^lesson=[^&]*$/.test(work) ? new URLSearchParams(work).get("lesson") : null;

/** @type {Playground | undefined} */
let playground;
/** @type {Reader | undefined} */
let reader;
/** @type {((message: Message) => void)[]} */
let parts = [];
/** The last edit that Python is working on. */
let sent = 0;

/** @param {Partial<Report>} report */
async function send(report) {
  await keeper.shelf.loaded;
  sent = report.edits?.at(-1)?.seq ?? 0;
  python.send({ ...keeper.complete(report, python.fresh), reading: reader?.reading ?? null });
}

/** @param {FromWorker} news */
function hear(news) {
  if (news.kind === "answer") return show(JSON.parse(news.message), news.scene);
  const latest = playground?.news.edits.at(-1)?.seq ?? 0;
  if (!playground || !latest) return undefined;
  if (news.kind === "progress") {
    const remaining = (news.elapsed * (1 - news.fraction)) / news.fraction;
    if (latest === sent || news.elapsed < 1000 || remaining < PATIENCE_MS) return undefined;
  } else if (news.started) {
    playground.store.edits = [];
    playground.notify([`Python could not make that change, so it is undone. ${news.reason}`]);
  } else {
    return undefined;
  }
  python.stop();
  return send(playground.news);
}

/** @param {Message} message */
function mount(message) {
  const newcomer = !keeper.saved && !location.search;
  const made = new Playground(message, send, newcomer);
  main.append(made.root);
  parts = [addShelf(made, keeper.shelf), addSharing(made, keeper.watch(made), site)];
  const lessons = site.hasLessons ? new Reader(made, runtime, site.app) : undefined;
  parts.push(addLessonBar(made, runtime, lessons));
  if ((reader = lessons)) {
    parts.push((latest) => lessons?.show(latest));
    // A site may open on its lessons, at the one where this student left off.
    const kept = message.reader && (keeper.saved ? message.reader.name : "");
    const first = keeper.saved ? kept : (asked ?? kept);
    if (first !== null) reader.open(first);
  }
  for (const store of [keeper.shelf, keeper.notes])
    store.addEventListener("news", () => made.report());
  const repaint = () => made.store.emit("change");
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  document.fonts.addEventListener("loadingdone", repaint);
  return made;
}

/**
 * @param {Message} message
 * @param {Uint8Array<ArrayBuffer>} [scene]
 */
async function show(message, scene) {
  playground ??= mount(message);
  keeper.store(message);
  await playground.receive(message, scene);
  keeper.shown(message, scene);
  for (const part of parts) part(message);
}

document.documentElement.toggleAttribute("data-embedded", query.includes("embed=true"));
main.replaceChildren(python.status);

const { saved } = keeper;
const untouched =
  !saved && (asked !== null || [site.opening.message.link?.query, ""].includes(work));
const picture = untouched ? site.opening : keeper.takePicture();
if (picture) {
  playground = mount(picture.message);
  if (saved) {
    const { step, view, edits } = saved;
    Object.assign(playground.store, { step, view, edits, seq: edits.at(-1)?.seq ?? saved.seq });
  }
  await show(
    picture.message,
    Uint8Array.from(atob(picture.scene), (c) => c.charCodeAt(0)),
  );
  playground.report();
} else {
  const { step, view, moves, edits } = saved ?? {};
  send({ step, view, moves, edits });
}
