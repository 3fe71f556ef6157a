// Teams: every match, and the pairs' Butler.

import { h } from "../shared/dom.js";
import { calledOf, joinNames, listTitle, placeText } from "../shared/entrants.js";
import { formatNumber, t } from "../shared/language.js";
import { columnTable, masthead } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */

const MOST_ROUNDS_ACROSS = 7;

/** A column for each round serves a Swiss as well as a round robin. @type {Sheet} */
export async function matches({ ask, pages }) {
  const [{ rows }, { stages }] = await Promise.all([ask("cross-table"), ask("bracket")]);
  const knockoutFrom = stages[0]?.round ?? Number.POSITIVE_INFINITY;
  /** @type {number[]} */
  const played = rows.flatMap((/** @type {any} */ row) => row.matches.map((/** @type {any} */ each) => each.round));
  const rounds = [...new Set(played)].filter((round) => round < knockoutFrom).sort((a, b) => a - b);
  const parts = Math.ceil(rounds.length / MOST_ROUNDS_ACROSS);
  const across = Math.ceil(rounds.length / parts);
  const crossTables = (/** @type {string | null} */ field) =>
    Array.from({ length: parts }, (_, at) => {
      const own = rows.filter((/** @type {any} */ row) => row.field === field);
      const shown = rounds.slice(at * across, (at + 1) * across);
      return h(
        "section",
        null,
        field && h("h2", null, listTitle(field)),
        crossTable(pages, own, shown, !stages.length),
      );
    });
  return () => [
    masthead(pages.event, t("print.matches")),
    stages.map((/** @type {any} */ stage) => stageTable(pages, stage)),
    [...new Set(rows.map((/** @type {any} */ row) => row.field))].flatMap(crossTables),
  ];
}

/** @param {any} pages @param {any[]} rows @param {number[]} rounds @param {boolean} totals a knockout's score is not points */
function crossTable(pages, rows, rounds, totals) {
  const result = (/** @type {any} */ { opponent, imps, points }) =>
    h(
      "div",
      null,
      h("b", null, points === null ? "" : formatNumber(points)),
      h("small", null, opponent ? t("print.versus", { id: opponent }) : t("sit_out")),
      imps && h("small", null, imps.map(figure).join("–")),
    );
  return columnTable(
    [
      { title: t("place"), cell: (row) => h("b", null, row.rank) },
      { title: t("number"), cell: (row) => row.id },
      { title: t("field.team"), cell: (row) => h("bdi", null, calledOf(pages, row.id)) },
      ...rounds.map((round) => ({
        title: t("round", { round }),
        number: true,
        cell: (/** @type {any} */ row) => row.matches.filter((/** @type {any} */ m) => m.round === round).map(result),
      })),
      totals && { title: t("score"), number: true, cell: (row) => h("b", null, formatNumber(row.score)) },
    ],
    rows,
  );
}

/** @param {any} pages @param {{round: number, matches: any[]}} stage */
function stageTable(pages, { round, matches: ties }) {
  const team = (/** @type {"home" | "away"} */ side) => (/** @type {any} */ tie) =>
    tie[side]
      ? h(tie.winner === tie[side] ? "b" : "span", null, h("bdi", null, calledOf(pages, tie[side])))
      : t("sit_out");
  const columns = [
    { title: t("field.team"), cell: team("home") },
    { title: t("print.against"), cell: team("away") },
    {
      title: t("match.imps"),
      number: true,
      cell: (/** @type {any} */ tie) => tie.away && tie.imps?.map(figure).join("–"),
    },
  ];
  return h(
    "section",
    null,
    h("h2", null, `${t("setup.kind.knockout")} · ${t("round", { round })}`),
    columnTable(columns, ties),
  );
}

/** @param {number} imps */
function figure(imps) {
  return formatNumber(imps, Number.isInteger(imps) ? 0 : 1);
}

/** @type {Sheet} */
export async function butler({ ask, pages }) {
  const { pairs } = await ask("butler");
  const called = (/** @type {any} */ { id, names }) => {
    const seats = id.slice(id.lastIndexOf("/") + 1); // a direction, where no line-up was given
    return joinNames(names) || (["NS", "EW"].includes(seats) ? listTitle(seats) : seats);
  };
  const columns = () => [
    { title: t("place"), cell: (/** @type {any} */ pair) => h("b", null, placeText(pair)) },
    { title: t("names"), cell: (/** @type {any} */ pair) => h("bdi", null, called(pair)) },
    { title: t("field.team"), cell: (/** @type {any} */ pair) => h("bdi", null, calledOf(pages, pair.team)) },
    { title: t("print.boards"), number: true, cell: (/** @type {any} */ pair) => pair.boards },
    { title: t("match.imps"), number: true, cell: (/** @type {any} */ pair) => figure(pair.imps) },
    {
      title: t("print.per_board"),
      number: true,
      cell: (/** @type {any} */ pair) => h("b", null, formatNumber(pair.imps_per_board)),
    },
  ];
  return () => [
    masthead(pages.event, t("print.butler")),
    pairs.length ? columnTable(columns(), pairs) : h("p", null, t("player.nothing_played")),
  ];
}
