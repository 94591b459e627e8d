/** Runs player/hosts/site/worker.py under Pyodide, away from the thread that paints. */

/** @import {Site} from "./types.js" */
/**
 * The first message. All others are requests.
 * @typedef {{root: string, site: Site, files: Record<string, ArrayBuffer> | null}} Setup
 */
/**
 * @typedef {{kind: "answer", answer: Uint8Array<ArrayBuffer>}
 *   | {kind: "loading", words: string, fraction?: number}
 *   | {kind: "progress", words: string, fraction: number, elapsed: number}
 *   | {kind: "failure", started: boolean, reason: string}} FromWorker
 */

import { STAGES, fetching, moduleAddress, starting } from "./starting.js";

const PROGRESS_MS = 150;
const WASM = "application/wasm";

/** @type {(news: FromWorker) => void} */
const post = (news) => postMessage(news);
/** @type {(address: unknown, status?: number) => string} */
const notFetched = (address, status) =>
  `${address} could not be fetched${status ? ` (${status})` : ""}.`;
/** @type {Map<string, ArrayBuffer>} By address. An isolated page hands over all of the files. */
const carried = new Map();
/** The long work that Python is doing. A request may need several, each with its own progress. */
let doing = { words: "", since: 0 };

/**
 * Pyodide fetches its own files. If one fails it only logs that and waits, and it shows no progress.
 * @param {(bytes: number) => void} count Told how much has come in all.
 * @returns {Promise<never>} It fails when a file does.
 */
function watchFetching(count) {
  const [usual, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  let bytes = 0;
  const measure = async (/** @type {Response} */ { body }) => {
    const reader = body?.getReader();
    for (let part; (part = (await reader?.read())?.value);) count((bytes += part.length));
  };
  return new Promise((_, reject) => {
    /** @type {(words: string) => Promise<never>} */
    const fail = (words) => (reject(new Error(words)), new Promise(() => {}));
    self.fetch = async (address, options) => {
      if (carried.size) return new Response(carried.get(`${address}`));
      const response = await usual(address, options).catch(() => null);
      if (!response?.ok) return fail(notFetched(address, response?.status));
      measure(response.clone()).catch(() => fail(notFetched(address)));
      return response;
    };
    WebAssembly.instantiateStreaming = async (source, imports) => {
      // Not every web server knows this type. A browser keeps its compiled code only for one that does.
      const sent = await source;
      const known = sent.headers.get("Content-Type") === WASM;
      const typed = known ? sent : new Response(sent.body, { headers: { "Content-Type": WASM } });
      return instantiate(typed, imports).catch((e) => fail(`pyodide.asm.wasm is unusable. ${e}`));
    };
  });
}

/** @param {string} address An import in Python cannot wait, so this request holds up the worker. */
function fetchNow(address) {
  const what = address.endsWith("assets.zip") ? "the player's files" : "the table reader";
  post({ kind: "loading", words: `Fetching ${what}` });
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
}

/** @param {string} address */
function importModule(address) {
  const file = carried.get(address);
  return import(file ? moduleAddress(file) : address).catch(() => {
    throw new Error(`${address} could not be loaded.`);
  });
}

/** @param {Setup} setup */
async function start({ root, site, files }) {
  const [folder, runtime] = [site.folder, site.runtime].map((name) => `${root}${name}/`);
  for (const [path, file] of Object.entries(files ?? {})) carried.set(root + path, file);
  const later = Object.values(site.onDemand);
  const total = Object.entries(site.sizes)
    .filter(([path]) => !path.endsWith(".js") && !later.includes(path)) // Imports are not counted.
    .reduce((sum, [, size]) => sum + size, 0);
  let told = "";
  const failure = watchFetching((bytes) => {
    const news = fetching(bytes, total);
    if (told !== (told = news.words)) post(news);
  });
  const boot = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      [`${runtime}pyodide.js`, `${runtime}pyodide.asm.js`].map(importModule),
    );
    const env = { PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
    return loadPyodide({ indexURL: runtime, createPyodideModule, env });
  };
  const archives = [`${runtime}packages.zip`, `${folder}python.zip`].map(async (address) =>
    (await fetch(address)).arrayBuffer(),
  );
  const [pyodide, ...zips] = await Promise.race([failure, Promise.all([boot(), ...archives])]);
  post(starting(STAGES.booted));
  // Nearly all that importing makes stays for good, so looking for garbage among it is wasted.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  for (const zip of zips) pyodide.unpackArchive(zip, "zip");
  post(starting(STAGES.unpacked));
  const python = pyodide.pyimport(site.module);
  python.fetch_on_demand(Object.keys(site.onDemand), (/** @type {string} */ name) => {
    const address = root + site.onDemand[name];
    try {
      pyodide.unpackArchive(carried.get(address) ?? fetchNow(address), "zip");
      return "";
    } catch {
      return notFetched(address); // An error page is no archive either.
    }
  });
  gc.freeze();
  gc.enable();
  post(starting(STAGES.imported));
  return python.start(
    (/** @type {string} */ words) => void (doing = { words, since: performance.now() }),
  );
}

/** @param {any} error Emscripten's are plain objects. Python's have a type, and a traceback. */
function cause(error) {
  const words = String(error?.message ?? error);
  return error?.type ? words.split(`${error.type}: `).at(-1)?.split("\n")[0] : words;
}

/** @type {Promise<any>} */
let python;

onmessage = async (/** @type {MessageEvent<Setup | string>} */ { data }) => {
  if (typeof data !== "string") {
    python = start(data);
    python.catch(() => {}); // The first request reports it, and that may come later.
    return;
  }
  let started = false;
  try {
    const respond = await python;
    started = true;
    let told = performance.now();
    const answer = respond(data, (/** @type {number} */ fraction) => {
      const now = performance.now();
      if (now - told < PROGRESS_MS) return;
      told = now;
      post({ kind: "progress", words: doing.words, fraction, elapsed: now - doing.since });
    });
    post({ kind: "answer", answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    console.error(error);
    post({ kind: "failure", started, reason: cause(error) ?? "" });
  }
};

export {};
