// What a command would do, for the director to approve.

import { h } from "../shared/dom.js";
import { formatNumber, t } from "../shared/language.js";
import { boardRange } from "../shared/seats.js";
import { cell, side, table } from "./widgets.js";
import { itemText, refusalText, resultWords, slotText } from "./wording.js";

const MOST_ROWS = 60;

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @param {any} preview the server's answer @returns {Promise<boolean>} */
export function confirmPreview(desk, { verdict, results, not_fitting, seating, attention, standings }) {
  const news = attention.filter((/** @type {any} */ item) => item.code !== verdict.code);
  const parts = [
    verdict.reason && h("p", { class: "notice warn" }, refusalText(verdict)),
    part("seating", ["desk.round", "desk.table", "preview.before", "preview.after"], seatingRows(seating)),
    part("results", ["desk.where", "preview.before", "preview.after"], results.map(resultRow)),
    part("not_fitting", ["desk.where", "desk.result"], not_fitting.map(misfitRow)),
    part("attention", [], news.map(itemRow)),
    part("standings", ["names", "preview.before", "preview.after"], placeRows(desk, standings)),
  ].filter(Boolean);
  const more = parts.length ? parts : h("p", null, t("preview.nothing"));
  return desk.dialogs.confirm(t("preview.title"), t("preview.confirm"), more);
}

/** @param {string} name @param {string[]} headings @param {HTMLElement[]} rows */
function part(name, headings, rows) {
  if (!rows.length) return null;
  return h(
    "section",
    { class: "stack" },
    h("h3", null, t(`preview.${name}`)),
    table(
      headings.map((key) => t(key)),
      rows.slice(0, MOST_ROWS),
    ),
    rows.length > MOST_ROWS && h("p", { class: "muted" }, t("desk.more", { count: rows.length - MOST_ROWS })),
  );
}

/** @param {{round: number, before: any[], after: any[]}[]} rounds */
function seatingRows(rounds) {
  return rounds.flatMap(({ round, before, after }) => {
    if (!after.length) return h("tr", null, cell(round), cell(""), cell(""), cell(t("preview.dropped")));
    const tables = [...new Set([...before, ...after].map((sitting) => sitting.table))];
    return tables.map((at) => h("tr", null, cell(round), cell(at), cell(seated(before, at)), cell(seated(after, at))));
  });
}

/** @param {any[]} sittings @param {string} at */
function seated(sittings, at) {
  const words = (/** @type {string[]} */ ids) => ids.join("+") || t("desk.sit_out");
  const here = sittings.filter((sitting) => sitting.table === at);
  return here.map(({ ns, ew, boards }) => `${words(ns)} – ${words(ew)} (${boardRange(boards)})`).join("; ") || "–";
}

/** @param {any} change */
function resultRow(change) {
  return h("tr", null, cell(slotText(change)), cell(resultWords(change.before)), cell(resultWords(change.after)));
}

/** @param {any} result */
function misfitRow(result) {
  return h("tr", null, cell(slotText(result)), cell(resultWords(result)));
}

/** @param {any} item */
function itemRow(item) {
  return h("tr", null, cell(itemText(item)));
}

/** @param {Desk} desk @param {{before: any[], after: any[]} | null} standings */
function placeRows(desk, standings) {
  const place = (/** @type {any} */ row) => (row ? `${row.rank}. (${formatNumber(row.percent ?? row.score)})` : "–");
  const byId = (/** @type {any[]} */ rows = []) => new Map(rows.map((row) => [row.id, place(row)]));
  const [before, after] = [byId(standings?.before), byId(standings?.after)];
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((id) => before.get(id) !== after.get(id))
    .map((id) => h("tr", null, cell(side(desk, [id])), cell(before.get(id) ?? "–"), cell(after.get(id) ?? "–")));
}
