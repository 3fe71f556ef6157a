// Questions that are asked while drawing: the answer is kept, and the page is drawn again when it comes.

import { ApiError, pathOf } from "./api.js";

/** @import { Answer, ApiClient, Params, Route } from "./api.js" */

/**
 * @template T
 * @typedef {object} Known
 * @property {T} [answer] the latest, which may be out of date; none before the first, or after a refusal
 * @property {ApiError} [error] of the latest attempt
 * @property {boolean} [refused] whether that error is the server's last word, and not an outage
 */

/** @typedef {Known<unknown> & {edition?: string, asking?: boolean, pausedIn?: number, drawing?: number}} Entry */

const RETRY_MS = 3000;
const MOST_KEPT = 40;
const OUTAGES = ["", "offline", "store_down", "stopping", "busy", "too_fast"]; // a proxy's error has no code

/** For a page that thousands may have open: they should not all ask at once. */
const crowdPause = () => 3000 * (0.5 + Math.random());

export class Queries {
  /** @type {Map<string, Entry>} the one used longest ago comes first */
  #entries = new Map();
  #refreshes = 0;
  #drawing = 0;

  /**
   * @param {ApiClient} api
   * @param {() => void} redraw
   * @param {() => boolean} online nothing is asked while this is false
   * @param {(tookMs: number) => number} [pause] before the same question may be asked again
   */
  constructor(api, redraw, online, pause = crowdPause) {
    this.api = api;
    this.redraw = redraw;
    this.online = online;
    this.pause = pause;
  }

  /**
   * What is known of an answer. It is asked for again when `edition` differs; with no edition, it is asked for once.
   * @template {Route} R
   * @param {R} route
   * @param {Params<R>} [params]
   * @param {unknown} [edition]
   * @returns {Known<Answer<R>>}
   */
  get(route, params, edition) {
    const entry = this.#entry(pathOf(route, params));
    const wanted = JSON.stringify(edition === undefined ? null : [this.#refreshes, edition]);
    if (entry.edition !== wanted && this.online()) {
      // An answer that has been out of sight may be from another round altogether.
      if ((entry.drawing ?? 0) < this.#drawing - 1) entry.answer = undefined;
      if (!entry.asking && entry.pausedIn !== this.#refreshes) this.#ask(entry, wanted, this.api.ask(route, params));
    }
    entry.drawing = this.#drawing;
    return /** @type {Known<Answer<R>>} */ (entry);
  }

  /** Have all that has an edition asked again, with no pause. */
  refresh() {
    this.#refreshes++;
    this.redraw();
  }

  /** A page that calls this before each drawing is not shown old answers to questions that it has only now returned to. */
  nextDrawing() {
    this.#drawing++;
  }

  /** @param {string} path */
  #entry(path) {
    const entry = this.#entries.get(path) ?? {};
    this.#entries.delete(path);
    this.#entries.set(path, entry);
    for (const old of [...this.#entries.keys()].slice(0, -MOST_KEPT)) this.#entries.delete(old);
    return entry;
  }

  /** @param {Entry} entry @param {string} edition @param {Promise<unknown>} asked */
  async #ask(entry, edition, asked) {
    const began = performance.now();
    Object.assign(entry, { asking: true, pausedIn: this.#refreshes });
    try {
      Object.assign(entry, { answer: await asked, error: undefined, refused: false, edition });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      Object.assign(entry, { error, refused: !OUTAGES.includes(error.code) });
      if (entry.refused) Object.assign(entry, { answer: undefined, edition });
    }
    const pause = entry.edition === edition ? this.pause(performance.now() - began) : RETRY_MS;
    entry.asking = false;
    this.redraw();
    setTimeout(() => {
      entry.pausedIn = undefined;
      this.redraw();
    }, pause);
  }
}
