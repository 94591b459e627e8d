/** Runs player/hosts/site/worker.py under Pyodide, away from the thread that paints. */

/** @typedef {{own: string, runtime: string, module: string}} Addresses */
/**
 * @typedef {{kind: "answer", answer: Uint8Array<ArrayBuffer>}
 *   | {kind: "progress", fraction: number, elapsed: number}
 *   | {kind: "failure", started: boolean, reason: string}} FromWorker
 */

const PROGRESS_MS = 150;

/** @type {(news: FromWorker) => void} */
const post = (news) => postMessage(news);

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response;
}

/** @param {Addresses} addresses */
async function start({ own, runtime, module }) {
  const archives = Promise.all(
    [`${runtime}packages.zip`, `${own}python.zip`].map(async (address) => {
      return (await fetched(address)).arrayBuffer();
    }),
  );
  // Not every host knows WebAssembly's type. If it fails to load, Pyodide only logs that and waits.
  const instantiate = WebAssembly.instantiateStreaming;
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const headers = { "Content-Type": "application/wasm" };
      try {
        return await instantiate(new Response((await source).body, { headers }), imports);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  const env = { PYTHONDONTWRITEBYTECODE: "1" };
  const loading = loadPyodide({ indexURL: runtime, createPyodideModule, env });
  const [pyodide, zips] = await Promise.all([Promise.race([loading, failure]), archives]);
  for (const zip of zips) pyodide.unpackArchive(zip, "zip");
  return pyodide.pyimport(module).start();
}

/** @type {Promise<any>} */
let starting;

onmessage = async (
  /** @type {MessageEvent<{addresses: Addresses, request: string}>} */ { data },
) => {
  let started = false;
  try {
    const respond = await (starting ??= start(data.addresses));
    started = true;
    const begun = performance.now();
    let told = begun;
    const answer = respond(data.request, (/** @type {number} */ fraction) => {
      const now = performance.now();
      if (now - told < PROGRESS_MS) return;
      told = now;
      post({ kind: "progress", fraction, elapsed: now - begun });
    });
    post({ kind: "answer", answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    console.error(error);
    post({ kind: "failure", started, reason: String(error).trim().split("\n").at(-1) ?? "" });
  }
};

export {};
