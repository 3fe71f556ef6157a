// The view is kept in the address, so that Back works and a link can be passed on.

import { queryString } from "../lib/api.js";
import { eventLink } from "../lib/club.js";

/** @returns {Record<string, string | undefined>} */
export function here() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The event that the address names. A link that has it after the `#` is rewritten as `eventLink` gives it. */
export function takeEvent() {
  const { t, ...place } = here();
  if (t) history.replaceState(null, "", eventLink(t, /** @type {Record<string, string>} */ (place)));
  return new URLSearchParams(location.search).get("t") ?? "";
}

/** @param {Record<string, string | number>} place */
export function addressOf(place) {
  const { entrant } = here();
  const parts = Object.entries({ ...(entrant && { entrant }), ...place }).map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams(parts)}`;
}

/** A link from the club's pages names an entrant, who is shown until the phone's owner chooses one. */
export function dropEntrant() {
  const { entrant, ...rest } = here();
  if (entrant) history.replaceState(null, "", `#${queryString(rest)}`);
}

/** @param {{session: number, board: number}} entry */
export function boardAddress({ session, board }) {
  return addressOf({ view: "boards", session, board });
}

/**
 * Without a contract, the page chooses one.
 * @param {{session: number, board: number}} entry
 * @param {{contract: string, declarer: string, cards: string[]}} [play]
 */
export function playAddress({ session, board }, play) {
  const state = play && { ...play, cards: play.cards.join("-") };
  return addressOf({ view: "boards", session, board, play: "again", ...state });
}
