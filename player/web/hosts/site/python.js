/** The page's end of worker.js, with a line that says what Python is doing. */

import { el, setText } from "../../dom.js";

/** @typedef {{own: string, runtime: string, module: string}} Addresses */
/**
 * @typedef {{kind: "answer", message: string, scene?: Uint8Array<ArrayBuffer>}
 *   | {kind: "progress", fraction: number, elapsed: number}
 *   | {kind: "failure", started: boolean, reason: string}} FromWorker
 */

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  #words = el("span", { role: "status" });
  #bar = el("progress", { "aria-label": "Progress" });
  status = el("div", { class: "bl-status", hidden: true }, this.#words, this.#bar);

  /**
   * @param {Addresses} addresses
   * @param {(news: FromWorker) => void} hear
   */
  constructor(addresses, hear) {
    this.addresses = addresses;
    this.hear = hear;
  }

  /** Whether the next report goes to a Python that knows nothing of the work. */
  get fresh() {
    return !this.#worker;
  }

  /** @param {object} report */
  send(report) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ addresses: this.addresses, report: JSON.stringify(report) });
  }

  /** The only way to interrupt it, on a host that sends no special headers. */
  stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#heard(data);
    worker.onerror = ({ message }) => {
      this.#heard({ kind: "failure", started: false, reason: message ?? "Its script is missing." });
    };
    this.#say("Starting Python in your browser");
    return worker;
  }

  /** @param {FromWorker} news */
  #heard(news) {
    if (news.kind === "answer") this.#say("");
    if (news.kind === "progress") this.#say("Training", news.fraction);
    if (news.kind === "failure") {
      this.#say(`Python could not run, so nothing can be trained. Try reloading. ${news.reason}`);
      this.#bar.hidden = true;
    }
    this.hear(news);
  }

  /**
   * @param {string} words
   * @param {number} [fraction]
   */
  #say(words, fraction) {
    [this.status.hidden, this.#bar.hidden] = [!words, false];
    setText(this.#words, words);
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }
}
