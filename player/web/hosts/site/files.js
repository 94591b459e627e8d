/** The site's own files, for a page that may not fetch them. */

import { el, fromBase64 } from "../../dom.js";

/** In a sandbox, or on a disk, the page has no origin, and so even its own files are foreign. */
export const ISOLATED = origin === "null";

/**
 * Any page may run a foreign script, so player/hosts/site/scripts.py wraps each file in one.
 * @param {string} path
 * @returns {Promise<Response>}
 */
export async function fromScript(path) {
  const script = /** @type {HTMLScriptElement & {carried?: string}} */ (
    el("script", { src: `${path.replace("/", "/scripts/")}.js` })
  );
  await new Promise((done) => {
    script.onload = script.onerror = done;
    document.head.append(script);
  });
  script.remove();
  if (!script.carried) throw new Error(`${script.src} could not be fetched.`);
  const packed = new Blob([fromBase64(script.carried)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}
