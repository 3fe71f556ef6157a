// What the sheets have in common.

import { clubAddress } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

const AT_ONCE = 4; // the server may be taking results meanwhile

export const BEFORE_PLAY = ["tables", "guides", "starts", "blank_travellers", "slips"];
export const DEAL_SHEETS = ["hands", "curtains"]; // they need no seating

/** The sheets that an event has. @param {{form: string}} event */
export function sheetsFor({ form }) {
  return [
    ...BEFORE_PLAY.filter((sheet) => form !== "teams" || sheet !== "blank_travellers"), // it would show the other room's score
    "ranking",
    "prizes",
    ...(form === "teams" ? ["matches", "butler"] : []),
    "travellers",
    "scorecards",
    ...DEAL_SHEETS,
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

/** As few parts as will do, of about the same length. @template T @param {T[]} items @param {number} most */
export function inParts(items, most) {
  const parts = Math.ceil(items.length / most);
  const length = Math.ceil(items.length / parts);
  return Array.from({ length: parts }, (_, at) => items.slice(at * length, (at + 1) * length));
}

/** What every sheet says of its event. @param {Api.EventPage} event @param {number | null} [session] one of several */
export function eventLine({ name, club, date: usual, sessions }, session = null) {
  const date = sessions.find((each) => each.session === session)?.date ?? usual;
  const when = [session && t("session", { session }), date].filter(Boolean).join(" · ");
  return h("span", null, [name, club].filter(Boolean).join(" · "), when && [" · ", h("span", { class: "when" }, when)]);
}

/** @param {Api.EventPage} event @param {string} title @param {number | null} [session] @param {Node} [beside] */
export function sheetHead(event, title, session, beside) {
  return h(
    "header",
    { class: "masthead" },
    h("div", null, h("h1", null, title), h("p", null, eventLine(event, session))),
    beside,
  );
}

/** Once a knockout has begun, only a session's own score is in points. @param {Api.EventPage} event @param {string} list */
export function hasPoints(event, list) {
  return !event.knockout || list.startsWith("session/");
}

/** The head of a sheet of results. @param {Api.EventPage} event @param {string} title @param {number | null} [session] */
export function masthead(event, title, session) {
  return sheetHead(event, title, session, h("b", { class: "status" }, t(event.final ? "final" : "provisional")));
}

/** How to open a table from its card. @param {string} address @param {string} club @param {string} code */
export function wayIn(address, club, code) {
  return [
    h("p", null, t("print.scan")),
    h("b", { class: "address" }, clubAddress(address, club)),
    h("p", null, t("print.code")),
    h("code", null, code.replace(/(.{5})$/, " $1")),
  ];
}
