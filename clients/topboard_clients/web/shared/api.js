// The HTTP API.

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

/**
 * GET a path below /api/v1, or POST `body` to it: a file as it is, anything else as JSON.
 * @param {string} path
 * @param {string} [key]
 * @param {unknown} [body]
 * @returns {Promise<Response>}
 */
export async function request(path, key = "", body = undefined) {
  const reply = await fetch(`/api/v1/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: key ? { Authorization: `Bearer ${encodeURIComponent(key)}` } : {},
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
  }).catch(offline);
  if (!reply.ok) throw new ApiError(await reply.json().catch(() => ({ reason: reply.statusText })));
  return reply;
}

/**
 * @param {string} path
 * @param {string} [key]
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(path, key, body) {
  return (await request(path, key, body)).json().catch(offline); // the line can drop in mid-answer
}

/** @returns {never} */
function offline() {
  throw new ApiError({ code: "offline", reason: "The server cannot be reached." });
}
