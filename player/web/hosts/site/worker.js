/** Runs player/hosts/site/worker.py under Pyodide, away from the thread that paints. */

/** @import {Site} from "./types.js" */
/**
 * @typedef {{kind: "answer", answer: Uint8Array<ArrayBuffer>}
 *   | {kind: "loading", words: string, fraction?: number}
 *   | {kind: "progress", words: string, fraction: number, elapsed: number}
 *   | {kind: "failure", started: boolean, reason: string}} FromWorker
 */

const PROGRESS_MS = 150;
const STARTING = "Starting Python in your browser";
/** How far along the start is once its files have come, and after each of the stages that follow. */
const [FETCHED, BOOTED, UNPACKED, IMPORTED] = [0.5, 0.65, 0.75, 0.95];

/** @type {(news: FromWorker) => void} */
const post = (news) => postMessage(news);
/** @type {(address: unknown, status?: number) => string} */
const notFetched = (address, status) =>
  `${address} could not be fetched${status ? ` (${status})` : ""}.`;
/** The name of the long work that Python is doing. */
let doing = "";

/**
 * Pyodide fetches its own files. If one fails it only logs that and waits, and it shows no progress.
 * @param {(bytes: number) => void} count Told how much has come in all.
 * @returns {Promise<never>} It fails when a file does.
 */
function watchFetching(count) {
  const [usual, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  let bytes = 0;
  return new Promise((_, reject) => {
    /** @type {(words: string) => Promise<never>} */
    const fail = (words) => (reject(new Error(words)), new Promise(() => {}));
    self.fetch = async (address, options) => {
      const response = await usual(address, options).catch(() => null);
      if (!response?.ok || !response.body) return fail(notFetched(address, response?.status));
      const reader = response.body.getReader();
      const counted = new ReadableStream({
        async pull(queue) {
          const { done, value } = await reader.read().catch(() => fail(notFetched(address)));
          if (done) return queue.close();
          count((bytes += value.length));
          return queue.enqueue(value);
        },
      });
      // Not every host knows WebAssembly's type, and the type of no other file matters.
      return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
    };
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => fail(`pyodide.asm.wasm is unusable. ${error}`));
  });
}

/**
 * An import cannot wait for a promise, so this request holds up the worker.
 * @param {any} pyodide
 * @param {string} address
 * @returns {string} What went wrong, if anything.
 */
function unpackNow(pyodide, address) {
  const what = address.endsWith("assets.zip") ? "the player's files" : "the table reader";
  post({ kind: "loading", words: `Fetching ${what}` });
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) return notFetched(address, request.status);
    pyodide.unpackArchive(request.response, "zip");
    return "";
  } catch {
    return notFetched(address);
  }
}

/**
 * @param {string} root
 * @param {Site} site
 */
async function start(root, site) {
  const [own, runtime] = [site.own, site.runtime].map((name) => `${root}${name}/`);
  /** @type {(fraction: number, detail?: string) => void} */
  const reach = (fraction, detail = "") =>
    post({ kind: "loading", words: STARTING + detail, fraction });
  const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
  let told = -1;
  const failure = watchFetching((bytes) => {
    if (told === (told = megabytes(bytes))) return;
    reach((FETCHED * bytes) / site.bytes, `: ${told} of ${megabytes(site.bytes)} MB`);
  });
  const boot = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      [`${runtime}pyodide.js`, `${runtime}pyodide.asm.js`].map((address) =>
        import(address).catch((error) => {
          throw new Error(`${address} could not be loaded (${error?.message}).`);
        }),
      ),
    );
    const env = { PYTHONDONTWRITEBYTECODE: "1" };
    return loadPyodide({ indexURL: runtime, createPyodideModule, env });
  };
  const archives = [`${runtime}packages.zip`, `${own}python.zip`].map(async (address) =>
    (await fetch(address)).arrayBuffer(),
  );
  const [pyodide, ...zips] = await Promise.race([Promise.all([boot(), ...archives]), failure]);
  reach(BOOTED);
  for (const zip of zips) pyodide.unpackArchive(zip, "zip");
  reach(UNPACKED);
  const python = pyodide.pyimport(site.module);
  python.fetch_on_demand(Object.keys(site.onDemand), (/** @type {string} */ name) =>
    unpackNow(pyodide, root + site.onDemand[name]),
  );
  reach(IMPORTED);
  return python.start((/** @type {string} */ words) => void (doing = words));
}

/** @type {Promise<any>} */
let starting;

onmessage = async (
  /** @type {MessageEvent<{root: string, site: Site, request: string}>} */ { data },
) => {
  let started = false;
  try {
    const respond = await (starting ??= start(data.root, data.site));
    started = true;
    const begun = performance.now();
    let told = begun;
    const answer = respond(data.request, (/** @type {number} */ fraction) => {
      const now = performance.now();
      if (now - told < PROGRESS_MS) return;
      told = now;
      post({ kind: "progress", words: doing, fraction, elapsed: now - begun });
    });
    post({ kind: "answer", answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    console.error(error);
    // Emscripten's errors are plain objects, and Python's end with their cause.
    const words = String(/** @type {Error} */ (error)?.message ?? error);
    post({ kind: "failure", started, reason: words.trim().split("\n").at(-1) ?? "" });
  }
};

export {};
