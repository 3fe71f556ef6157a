// What the sheets have in common.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";

const AT_ONCE = 4; // the server may be taking results meanwhile

/** The sheets that an event has. @param {{form: string}} event */
export function sheetsFor({ form }) {
  return [
    "tables",
    "guides",
    "ranking",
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

/** The head of a sheet of results. @param {any} event @param {string} title */
export function masthead(event, title) {
  const status = h("b", { class: "status" }, t(event.final ? "final" : "provisional"));
  return h(
    "header",
    { class: "masthead" },
    h("div", null, h("h1", null, title), h("p", null, eventLine(event))),
    status,
  );
}

/** @typedef {{title: string, number?: boolean, cell: (row: any) => import("../shared/dom.js").Child}} Column */

/** @param {(Column | false)[]} wanted @param {any[]} rows */
export function columnTable(wanted, rows) {
  const columns = wanted.filter((column) => column !== false);
  const heads = columns.map(({ title, number }) => h("th", { scope: "col", class: number && "number" }, title));
  const cells = (/** @type {any} */ row) =>
    columns.map(({ cell, number }) => h("td", { class: number && "number" }, cell(row)));
  const lines = rows.map((row) => h("tr", null, cells(row)));
  return h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, lines));
}
