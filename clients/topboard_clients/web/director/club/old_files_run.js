// Sending a folder of old results files to the club, one after another.

import { ApiError } from "../../lib/api.js";

/** @import { ApiClient } from "../../lib/api.js" */
/** @typedef {{path: string, read: () => Promise<File>, awards?: string}} Chosen */
/**
 * @typedef {object} Outcome
 * @property {string} path
 * @property {"added" | "known" | "left_out"} status
 * @property {Api.OldFileAdded} [answer]
 * @property {import("../../lib/language.js").Refusal} [refusal]
 */

const RESULTS = /(\.(pbn|xml|bws|usebio|txt)|(^|\/)[^./]+)$/i; // the server goes by the content
const CLUTTER = /(^|\/)(\.|__MACOSX\/|thumbs\.db$|desktop\.ini$)/i;
const MOST_BYTES = 16_000_000; // in one request
const NOT_THE_FILE = ["offline", "store_down", "stopping", "busy", "too_fast", "too_slow", "bad_key", "forbidden"];

export class OldFilesRun {
  /** @type {Chosen[]} */
  waiting = [];
  /** @type {Outcome[]} */
  done = [];
  running = false;
  /** @type {ApiError | undefined} what stopped it */
  failure;
  #stopping = false;

  /** Files that are dropped while others are being sent join them. @param {Chosen[]} files */
  add(files) {
    if (!this.running) Object.assign(this, { done: [], waiting: [] });
    const wanted = files.filter(({ path }) => !CLUTTER.test(path));
    this.waiting = [...this.waiting, ...wanted.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }))];
  }

  /** Until all are sent, the director stops it, or the server is away. @param {ApiClient} api @param {() => void} redraw */
  async go(api, redraw) {
    if (this.running) return;
    Object.assign(this, { running: true, failure: undefined });
    this.#stopping = false;
    try {
      while (this.waiting.length && !this.#stopping) {
        redraw();
        this.done.push(await sent(api, this.waiting[0]));
        this.waiting.shift();
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure = error;
    } finally {
      this.running = false;
    }
  }

  stop() {
    this.#stopping = true;
  }
}

/** Throws when the fault is not the file's. @param {ApiClient} api @param {Chosen} chosen @returns {Promise<Outcome>} */
async function sent(api, { path, read, awards }) {
  /** @type {(code: string, reason?: string) => Outcome} */
  const leftOut = (code, reason = "") => ({ path, status: "left_out", refusal: { code, reason } });
  if (!RESULTS.test(path)) return leftOut("not_results");
  // It is read first, since a file that has gone would look like a lost network.
  const file = await read().catch(() => null);
  if (file && file.size > MOST_BYTES) return leftOut("huge_file");
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (!file || !bytes) return leftOut("unreadable_file");
  try {
    const answer = await api.ask("POST club/old-files", { name: file.name, awards }, new Blob([bytes]));
    return { path, status: answer.status, answer };
  } catch (error) {
    if (!(error instanceof ApiError) || NOT_THE_FILE.includes(error.code)) throw error;
    if (!error.code && error.reason !== "Internal Server Error") throw new ApiError({ code: "offline" }); // a proxy's
    return leftOut(error.code, error.reason.replace(`${file.name}: `, ""));
  }
}

/** @param {FileList | null} files @returns {Chosen[]} */
export function picked(files) {
  return Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, read: async () => file }));
}

/** With all that the folders hold. Call it within the drop event. @param {DataTransfer} transfer */
export async function dropped(transfer) {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.length ? (await Promise.all(entries.map(within))).flat() : picked(transfer.files);
}

/** @param {FileSystemEntry} entry @returns {Promise<Chosen[]>} */
async function within(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path, read: () => new Promise((resolve, reject) => file.file(resolve, reject)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Chosen[]} */
  let found = [];
  for (;;) {
    // A browser gives a hundred at a time.
    /** @type {FileSystemEntry[] | null} */
    const some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve(null)));
    if (!some) return [...found, { path, read: () => Promise.reject(new Error(path)) }];
    if (!some.length) return found;
    found = [...found, ...(await Promise.all(some.map(within))).flat()];
  }
}
