// The director's requests and commands that can take seconds in a large event, and what the page says meanwhile.

import { ApiClient } from "../lib/api.js";
import { newId } from "../lib/device.js";
import { showWhile } from "../ui/progress.js";

/** @import { Answer, Params, Route } from "../lib/api.js" */

/** @type {Partial<Record<Route, import("../ui/progress.js").Work>>} */
export const LONG_ROUTES = {
  "POST preview": "preview",
  "other-movements": "movements",
  "POST /imports/preview": "reading",
  "POST /imports": "reading",
  "POST /movements/read": "reading",
  "POST deals/preview": "reading",
  "POST deals": "reading",
  "POST awards": "reading",
  "POST previews/entries": "reading_list",
  "POST club/previews/people": "reading_list",
  "POST /previews/columns": "reading_list",
  "POST /restore": "restoring",
  "POST finals": "changing",
  "POST club/commands": "changing",
  "POST club/people/{person}/erase": "changing",
  "POST club/site": "site",
};

export class ProgressClient extends ApiClient {
  /** @template {Route} R @param {R} route @param {Params<R>} [params] @param {unknown} [body] @returns {Promise<Answer<R>>} */
  ask(route, params, body) {
    const work = LONG_ROUTES[route];
    const answer = super.ask(route, params, body);
    return work ? showWhile(work, answer) : answer;
  }
}

/**
 * A command also waits through an outage, and while the server holds it, but then nothing is being done.
 * @param {import("../lib/connection.js").Connection} connection @param {Api.NewCommand} command
 */
export function sendShowing(connection, command) {
  const whole = { id: newId(), ...command };
  const sent = connection.send(whole);
  if (!connection.online || command.type === "submit_result") return sent; // results are typed without waiting
  /** @type {() => void} */
  let watch;
  const idle = new Promise((resolve) => {
    watch = () => (!connection.online || connection.outbox.sent.get(whole.id)?.status === "held") && resolve(null);
    connection.addEventListener("change", watch);
  });
  const work = command.type === "set_movement" ? "seating" : "changing";
  showWhile(work, Promise.race([sent, idle])).finally(() => connection.removeEventListener("change", watch));
  return sent;
}
