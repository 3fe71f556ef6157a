// Questions to the server, asked while drawing: the answer is kept, and the page is drawn again when it comes.

import { ApiError, call, request } from "../../shared/api.js";
import { refusalText } from "../../shared/language.js";
import { REVISION } from "../answers.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {{answer?: any, error?: ApiError, edition?: string, asking?: boolean}} Known */

const RETRY_MS = 3000;

/** @type {Map<string, Known>} */
const known = new Map();
let changes = 0;

/**
 * What is known of a path below /api/v1. It is asked again when `edition` differs.
 * @param {Desk} desk
 * @param {string} path
 * @param {unknown} [edition]
 * @returns {Known}
 */
export function fetched(desk, path, edition = "") {
  const entry = known.get(path) ?? {};
  const wanted = JSON.stringify(edition);
  known.set(path, entry);
  if (entry.edition === wanted || entry.asking) return entry;
  const settle = (/** @type {Known} */ got) => {
    Object.assign(entry, { asking: false, ...got });
    desk.redraw();
  };
  entry.asking = true;
  call(path, desk.key).then(
    (answer) => settle({ answer, error: undefined, edition: wanted }),
    (error) => {
      if (["offline", "store_down"].includes(error.code)) setTimeout(() => settle({ error }), RETRY_MS);
      else settle({ answer: undefined, error, edition: wanted });
    },
  );
  return entry;
}

/** The open tournament's answer to a query, kept up with every director's changes. @param {Desk} desk @param {string} query */
export function asked(desk, query) {
  const { pages } = desk.line;
  // `edition` stands still while only results come in.
  return fetched(desk, own(desk, query), editionOf(pages.edition ?? pages[REVISION])).answer;
}

/** An edition that also changes with all that is done from this page. @param {unknown} sign */
export function editionOf(sign) {
  return [changes, sign];
}

/** @param {Desk} desk @param {string} path */
export function own(desk, path) {
  return `tournaments/${desk.line.tournament}/${path}`;
}

/** Have the open tournament's queries asked again. @param {Desk} desk */
export function refresh(desk) {
  changes += 1;
  desk.redraw();
}

/** @param {Desk} desk @param {{type: string} & Record<string, any>} command @param {Parameters<Desk["act"]>[1]} [options] */
export async function act(desk, command, options) {
  const accepted = await desk.act(command, options);
  refresh(desk);
  return accepted;
}

/**
 * Do some work over HTTP, and tell the director if it is refused.
 * @template T
 * @param {Desk} desk
 * @param {() => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function attempt(desk, work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    desk.say(refusalText(error), "bad");
  } finally {
    refresh(desk);
  }
}

/** A plain link cannot carry the key, so the file is fetched and then handed over. @param {Desk} desk @param {string} path */
export function download(desk, path) {
  return attempt(desk, async () => {
    const reply = await request(own(desk, path), desk.key);
    const name = /filename\*=UTF-8''(.+)/.exec(reply.headers.get("Content-Disposition") ?? "")?.[1];
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name ?? "topboard") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** A query string of the values that are set. @param {Record<string, unknown>} values */
export function queryString(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}
