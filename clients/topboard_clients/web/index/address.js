// The place within the club's page is kept in the address, so that Back and reloading work and a link can be passed on.

import { queryString } from "../lib/api.js";
import { eventLink } from "../lib/club.js";

/** @typedef {Record<string, string | number | null | undefined>} Place */

/** @returns {Record<string, string | undefined>} */
export function here() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Place} place */
export function addressOf(place) {
  return `#${queryString(place)}`;
}

/** Change the address without adding a step for Back. @param {Place} changes */
export function amend(changes) {
  const rest = queryString({ ...here(), ...changes });
  history.replaceState(history.state, "", location.pathname + (rest && `#${rest}`));
}

/** No id has a slash or a full stop, with which a damaged link would ask another route. @param {string} name */
export function idHere(name) {
  return (here()[name] ?? "").replace(/[/.]/g, "-");
}

export function pageNumber() {
  return Math.min(Math.max(Number.parseInt(here().page ?? "", 10) || 1, 1), 100_000);
}

/** An event's own page: at one entrant, or else at its ranking. @param {string} event @param {string | null} [entrant] */
export function eventAddress(event, entrant) {
  return eventLink(event, entrant ? { entrant } : { view: "ranking" });
}
