// Queries that stay fresh: one that is still being drawn is asked again when the event has changed.

import { ApiError } from "../shared/api.js";
import { refusalText } from "../shared/language.js";

export const REVISION = "director/revision";
const REST_MS = 150;
const RETRY_MS = 3000;
const MOST_KEPT = 40;

/** @typedef {{answer?: any, error?: ApiError, revision?: number, busy?: boolean, drawing?: number}} Kept */

export class Answers {
  /** @type {Map<string, Kept>} the one used longest ago comes first */
  #kept = new Map();
  #drawing = 0;

  /** @param {import("../shared/connection.js").Connection} line @param {() => void} redraw */
  constructor(line, redraw) {
    this.line = line;
    this.redraw = redraw;
  }

  nextDrawing() {
    this.#drawing++;
  }

  /** @param {string} path */
  get(path) {
    const kept = this.#kept.get(path) ?? {};
    this.#kept.delete(path);
    this.#kept.set(path, kept);
    for (const old of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#kept.delete(old);
    const revision = this.line.pages[REVISION]?.revision;
    const outdated = this.line.status === "online" && kept.revision !== revision;
    // An answer that has been out of sight may be from another round altogether.
    if (outdated && (kept.drawing ?? 0) < this.#drawing - 1) kept.answer = undefined;
    if (outdated && !kept.busy) this.#ask(path, kept, revision);
    kept.drawing = this.#drawing;
    return kept.answer;
  }

  /** @param {string} path */
  failure(path) {
    const error = this.#kept.get(path)?.error;
    return error ? refusalText(error) : "";
  }

  /** @param {string} path @param {Kept} kept @param {number} revision */
  async #ask(path, kept, revision) {
    const began = performance.now();
    let rest = RETRY_MS;
    kept.busy = true;
    try {
      Object.assign(kept, { answer: await this.line.ask(path), error: undefined, revision });
      rest = Math.max(REST_MS, 2 * (performance.now() - began)); // a costly question leaves the server mostly free
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      kept.error = error;
      if (!["offline", "store_down"].includes(error.code)) Object.assign(kept, { answer: undefined, revision });
    } finally {
      this.redraw();
      setTimeout(() => {
        kept.busy = false;
        this.redraw();
      }, rest);
    }
  }
}
