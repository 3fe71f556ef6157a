// What the sheets have in common.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

const AT_ONCE = 4; // the server may be taking results meanwhile

/** The sheets that an event has. @param {{form: string}} event */
export function sheetsFor({ form }) {
  return [
    "tables",
    "guides",
    "ranking",
    "prizes",
    ...(form === "teams" ? ["matches", "butler"] : []),
    "travellers",
    "scorecards",
  ];
}

/** @template T, U @param {T[]} items @param {(item: T) => Promise<U>} work @returns {Promise<U[]>} */
export async function inTurn(items, work) {
  const done = [];
  for (let at = 0; at < items.length; at += AT_ONCE) {
    done.push(...(await Promise.all(items.slice(at, at + AT_ONCE).map(work))));
  }
  return done;
}

/** @param {{name: string, club: string, date: string}} event */
export function eventLine({ name, club, date }) {
  return [name, club, date].filter(Boolean).join(" · ");
}

/** The head of a sheet of results. @param {Api.EventPage} event @param {string} title */
export function masthead(event, title) {
  const status = h("b", { class: "status" }, t(event.final ? "final" : "provisional"));
  return h(
    "header",
    { class: "masthead" },
    h("div", null, h("h1", null, title), h("p", null, eventLine(event))),
    status,
  );
}
