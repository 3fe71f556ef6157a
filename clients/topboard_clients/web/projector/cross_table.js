// Each team's points from each match: against whom in a small group, and round by round in a large one.

import { h } from "../lib/dom.js";
import { listTitle } from "../lib/entrants.js";
import { figure, formatNumber, t } from "../lib/language.js";
import { billedAs } from "./names.js";
import { chunks, fitted } from "./sheets.js";

/**
 * @typedef {Api.CrossTableMatch} Met
 * @typedef {Api.CrossTableRow} Row
 * @typedef {{head: string | number, cell: (row: Row) => HTMLElement}} Column
 */

const MOST_LINES = 16;
const MOST_ROUNDS = 8; // the latest; more would be too small to read
const CELL_EM = { square: 3.2, rounds: 5 };

/** @param {Api.Pages} pages @param {{rows: Row[]} | undefined} table @param {import("./sheets.js").Box} box */
export function crossTableSlides(pages, table, box) {
  return [...new Set(table?.rows.map((row) => row.field))].flatMap((field) => {
    const rows = table?.rows.filter((row) => row.field === field) ?? [];
    const kind = rows.length > MOST_LINES ? "rounds" : "square";
    const columns = kind === "square" ? opponents(rows) : rounds(rows);
    if (!columns.length) return [];
    const lines = Math.ceil(rows.length / Math.ceil(rows.length / MOST_LINES));
    const cellsEm = columns.length * CELL_EM[kind];
    const height = Math.min(box.unit * 11, (box.height - box.unit * 6) / (lines + 1));
    const type = Math.min(height * 0.6, box.width / (17 + cellsEm));
    const style = { "--row": `${height}px`, "--cell": `${CELL_EM[kind]}em`, "font-size": `${type}px` };
    const title = [t(kind === "square" ? "cross_table" : "matches.by_round"), listTitle(field)].filter(Boolean);

    /** @param {Row} row @param {number} at */
    const line = (row, at) =>
      h(
        "div",
        { class: `line ${at % 2 ? "" : "odd"}` },
        h("span", { class: "number muted" }, rows.indexOf(row) + 1),
        fitted(billedAs(pages, row.id), box.width / type - 8 - cellsEm),
        columns.map(({ cell }) => cell(row)),
        h("span", { class: "score" }, formatNumber(row.score)),
      );
    const heads = () =>
      h(
        "div",
        { class: "line muted" },
        h("span", { class: "name" }),
        columns.map(({ head }) => h("span", { class: "cell" }, head)),
        h("span", { class: "score" }, t("score")),
      );
    return chunks(rows, lines).map((shown, at) => ({
      key: `cross ${field} ${at}`,
      draw: () => h("div", { class: "cross", style }, h("h2", null, title.join(" · ")), heads(), shown.map(line)),
    }));
  });
}

/** A column for each team, and one for byes, without which a line would not add up. @param {Row[]} rows @returns {Column[]} */
function opponents(rows) {
  /** @param {string | null} id */
  const against = (id) => (/** @type {Row} */ row) =>
    row.id === id ? h("span", { class: "cell self" }) : points(counted(row).filter((met) => met.opponent === id));
  const columns = rows.map(({ id }, at) => ({ head: at + 1, cell: against(id) }));
  const byes = rows.some((row) => counted(row).some((met) => !met.opponent));
  return byes ? [...columns, { head: t("matches.bye_short"), cell: against(null) }] : columns;
}

/** A column for each round, which names the opponent by its line. @param {Row[]} rows @returns {Column[]} */
function rounds(rows) {
  const lineOf = new Map(rows.map(({ id }, at) => [id, at + 1]));
  const played = new Set(rows.flatMap((row) => counted(row).map((met) => met.round)));
  const latest = [...played].sort((a, b) => a - b).slice(-MOST_ROUNDS);
  return latest.map((round) => ({
    head: t("round", { round }),
    cell: (row) => {
      const met = counted(row).filter((each) => each.round === round);
      const lines = met.map(({ opponent }) => (opponent ? (lineOf.get(opponent) ?? "?") : t("matches.bye_short")));
      return points(met, met.length > 0 && h("small", null, `(${lines.join(",")})`));
    },
  }));
}

/** @param {Row} row */
function counted(row) {
  return row.matches.filter((met) => met.points !== null);
}

/** @param {Met[]} met @param {import("../lib/dom.js").Child} [note] */
function points(met, note) {
  const sum = met.length > 0 && figure(met.reduce((total, each) => total + (each.points ?? 0), 0));
  return h("span", { class: `cell ${met.some((each) => !each.complete) ? "running" : ""}` }, sum, note);
}
