// An entrant's private link, from a QR code at a table. It shows the entrant's own boards before they are open to all.

import { ApiClient } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { addressOf, here } from "./address.js";

/**
 * The link that this phone has, if any. A new one is taken out of the address, which is made to be passed on.
 * @param {string} tournament
 */
export function takeLink(tournament) {
  const given = here().own;
  /** @type {string} */
  const key = given ?? recall(`link:${tournament}`) ?? "";
  const entrant = /^(.+)\/own-\w+$/.exec(key)?.[1];
  if (given && entrant) {
    remember(`link:${tournament}`, key);
    remember(`following:${tournament}`, entrant);
    history.replaceState(null, "", addressOf({ view: "scorecard" }));
  }
  return entrant ? { entrant, api: new ApiClient(key, tournament) } : undefined;
}
