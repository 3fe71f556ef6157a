// The HTTP API. A route is named by its path: `/…` is the server's own, `club/…` a club's, and the rest a tournament's.

import { FIRST_CLUB, pageClub } from "./club.js";

/** @typedef {keyof Api.Routes} Route */
/** @template {Route} R @typedef {Api.Routes[R]["params"]} Params */
/** @template {Route} R @typedef {Api.Routes[R]["answer"]} Answer */

/** A refusal by the server, or `offline` when it could not be reached. */
export class ApiError extends Error {
  /** @param {{code?: string, reason?: string, details?: Record<string, string | number>}} answer */
  constructor({ code = "", reason = "", details = {} }) {
    super(reason);
    this.code = code;
    this.reason = reason;
    this.details = details;
  }
}

export class ApiClient {
  /** @param {string} [key] @param {string} [tournament] @param {string} [club] */
  constructor(key = "", tournament = "", club = pageClub(tournament, key)) {
    this.club = club;
    this.key = key;
    this.tournament = tournament;
  }

  /**
   * @template {Route} R
   * @param {R} route
   * @param {Params<R>} [params] for the path's blanks and the query string
   * @param {unknown} [body] a file goes as it is, and anything else as JSON
   * @returns {Promise<Answer<R>>}
   */
  async ask(route, params, body) {
    return (await this.request(route, params, body)).json().catch(offline); // the network can fail in mid-answer
  }

  /** A file, with the name that the server gives it. @template {Route} R @param {R} route @param {Params<R>} [params] */
  async file(route, params) {
    const reply = await this.request(route, params);
    const name = /filename\*=UTF-8''(.+)/.exec(reply.headers.get("Content-Disposition") ?? "")?.[1];
    return { name: decodeURIComponent(name ?? "topboard"), content: await reply.blob().catch(offline) };
  }

  /** For an answer that is not JSON. @template {Route} R @param {R} route @param {Params<R>} [params] @param {unknown} [body] */
  async request(route, params, body) {
    const reply = await fetch(`/api/v1${this.#whole(pathOf(route, params).replace(/^POST /, ""))}`, {
      method: route.startsWith("POST ") ? "POST" : "GET",
      headers: this.key ? { Authorization: `Bearer ${encodeURIComponent(this.key)}` } : {},
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    }).catch(offline);
    if (!reply.ok) throw new ApiError(await reply.json().catch(() => ({ reason: reply.statusText })));
    return reply;
  }

  /** @param {string} path */
  #whole(path) {
    if (path.startsWith("club/")) return path.replace("club", `/clubs/${encodeURIComponent(this.club)}`);
    if (path[0] !== "/") return `/tournaments/${this.tournament}/${path}`;
    return this.club === FIRST_CLUB
      ? path
      : `${path}${path.includes("?") ? "&" : "?"}${queryString({ club: this.club })}`;
  }
}

/** A route with its blanks filled in, and the other values as its query string. @param {string} route @param {object} [params] */
export function pathOf(route, params = {}) {
  const query = queryString(
    Object.fromEntries(Object.entries(params).filter(([name]) => !route.includes(`{${name}}`))),
  );
  return (
    route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Reflect.get(params, name))) + (query && `?${query}`)
  );
}

/** A query string of the values that are set. @param {Record<string, unknown>} values */
export function queryString(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** A QR code as an image's address. Its text is posted, since a code must not stand in a server's log. @param {string} text */
export async function qrPicture(text) {
  const reply = await new ApiClient().request("POST /qr", {}, new Blob([text]));
  return `data:image/svg+xml,${encodeURIComponent(await reply.text())}`;
}

/** @returns {never} */
function offline() {
  throw new ApiError({ code: "offline", reason: "The server cannot be reached." });
}
