// What a command would do, for the director to approve.

import { h } from "../lib/dom.js";
import { formatNumber, t } from "../lib/language.js";
import { cell, table } from "../ui/layout.js";
import { check } from "../ui/widgets.js";
import { changeLine, matchLines, otherLines } from "./change_words.js";
import { side } from "./parts.js";
import { itemText, mendOf, mendText, refusalText, resultWords, seatedWords, slotText } from "./wording.js";

const MOST_ROWS = 60;
const MOST_FINDINGS = 24;
const TOLD_AS_SEATING = ["round", "draft"];

/** @typedef {import("./desk.js").Desk} Desk */

/**
 * What the checker finds comes first.
 * @param {Desk} desk
 * @param {Api.Preview} preview
 * @returns {Promise<Api.NewCommand[]>} the command and the mends that were ticked, or nothing
 */
export async function confirmPreview(desk, preview) {
  const { command, verdict, results, not_fitting, seating, attention, standings, matches, others } = preview;
  const news = attention.filter(({ code }) => code !== "draft_ready");
  /** @type {Set<Api.Command>} */
  const ticked = new Set();
  const said = [
    ...otherLines(
      desk,
      others.filter(({ kind }) => !TOLD_AS_SEATING.includes(kind)),
    ),
    ...matchLines(matches),
  ];
  const parts = [
    !news.length && verdict.reason && h("p", { class: "notice warn" }, refusalText(verdict)),
    ...news.slice(0, MOST_FINDINGS).map((item) => finding(item, ticked)),
    news.length > MOST_FINDINGS && h("p", { class: "muted" }, t("desk.more", { count: news.length - MOST_FINDINGS })),
    said.length > 0 && h("div", null, said.slice(0, MOST_ROWS).map(changeLine)),
    part("results", ["desk.where", "preview.before", "preview.after"], results.map(resultRow)),
    part("not_fitting", ["desk.where", "desk.result"], not_fitting.map(misfitRow)),
    part("seating", ["desk.round", "desk.table", "preview.before", "preview.after"], seatingRows(seating)),
    part("standings", ["names", "preview.before", "preview.after"], placeRows(desk, standings)),
  ].filter(Boolean);
  const more = parts.length ? parts : h("p", null, t("preview.nothing"));
  const sure = await desk.dialogs.confirm(t("preview.title"), t("preview.confirm"), more);
  return sure ? [command, ...[...ticked].map(mendOf)] : [];
}

/** @param {Api.AttentionItem} item @param {Set<Api.Command>} ticked */
function finding(item, ticked) {
  const { mend } = /** @type {Api.AttentionDetails} */ (item.details);
  const onchange = () => mend && (ticked.delete(mend) || ticked.add(mend));
  return h(
    "div",
    { class: "notice warn" },
    itemText(item),
    mend && check(t("mend.also", { mend: mendText(mend) }), item.id, { onchange }),
  );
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

/** Only the sittings that differ are given. @param {Api.RoundChange[]} rounds */
function seatingRows(rounds) {
  return rounds.flatMap(({ round, draft, before, after }) => {
    // A sit-out can go alone, but a table in play leaves someone sitting out unless its whole round goes.
    if (!after.length && before.some(({ ns, ew }) => ns.length && ew.length)) {
      return h("tr", null, cell(round), h("td", { colspan: 3 }, t(draft ? "preview.discarded" : "preview.dropped")));
    }
    const seated = (/** @type {Api.SeatedTable[]} */ all, /** @type {string} */ at) =>
      cell(seatedWords(all.filter((sitting) => sitting.table === at)));
    const tables = [...new Set([...before, ...after].map((sitting) => sitting.table))];
    return tables.map((at) => h("tr", null, cell(round), cell(at), seated(before, at), seated(after, at)));
  });
}

/** @param {Api.ResultChange} change */
function resultRow(change) {
  return h("tr", null, cell(slotText(change)), cell(resultWords(change.before)), cell(resultWords(change.after)));
}

/** @param {Api.ResultView} result */
function misfitRow(result) {
  return h("tr", null, cell(slotText(result)), cell(resultWords(result)));
}

/** @param {Desk} desk @param {Api.StandingsChange} standings */
function placeRows(desk, standings) {
  const place = (/** @type {Api.StandingsRow} */ row) =>
    row ? `${row.rank}.\u00a0(${formatNumber(row.percent ?? row.score)})` : "–";
  const byId = (/** @type {Api.StandingsRow[]} */ rows = []) => new Map(rows.map((row) => [row.id, place(row)]));
  const [before, after] = [byId(standings.before), byId(standings.after)];
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((id) => before.get(id) !== after.get(id))
    .map((id) => h("tr", null, cell(side(desk, [id])), cell(before.get(id) ?? "–"), cell(after.get(id) ?? "–")));
}
