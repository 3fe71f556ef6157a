// Teams: every match, and the pairs' Butler.

import { h } from "../lib/dom.js";
import { calledOf, joinNames, listTitle, placeText } from "../lib/entrants.js";
import { formatNumber, t } from "../lib/language.js";
import { columnTable } from "../ui/layout.js";
import { fitted } from "./fit.js";
import { inParts, masthead } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */

const MOST_ROUNDS_ACROSS = 7;

/** A column for each round serves a Swiss as well as a round robin. @type {Sheet} */
export async function matches({ api, pages }) {
  const [{ rows }, { stages }] = await Promise.all([api.ask("cross-table"), api.ask("bracket")]);
  const knockoutFrom = stages[0]?.round ?? Number.POSITIVE_INFINITY;
  /** @type {number[]} */
  const played = rows.flatMap((row) => row.matches.map((each) => each.round));
  const rounds = [...new Set(played)].filter((round) => round < knockoutFrom).sort((a, b) => a - b);
  const crossTables = (/** @type {string | null} */ field) =>
    inParts(rounds, MOST_ROUNDS_ACROSS).map((shown) => {
      const own = rows.filter((row) => row.field === field);
      return h(
        "section",
        { class: "matches" },
        field && h("h2", null, listTitle(field)),
        crossTable(pages, own, shown, !stages.length),
      );
    });
  const draw = () => [
    masthead(pages.event, t("print.matches")),
    stages.map((stage) => stageTable(pages, stage)),
    [...new Set(rows.map((row) => row.field))].flatMap(crossTables),
  ];
  return () => fitted(draw, { largest: 9.5, smallest: 7.5 });
}

/** @param {Api.Pages} pages @param {Api.CrossTableRow[]} rows @param {number[]} rounds @param {boolean} totals a knockout's score is not points */
function crossTable(pages, rows, rounds, totals) {
  const result = (/** @type {Api.CrossTableMatch} */ { opponent, imps, points }) =>
    h(
      "div",
      null,
      h("b", null, points === null ? "" : formatNumber(points)),
      h("small", null, opponent ? t("print.versus", { id: opponent }) : t("sit_out")),
      imps && h("small", null, imps.map(impsText).join("–")),
    );
  return columnTable(rows, [
    { title: t("place"), cell: (row) => h("b", null, row.rank) },
    { title: t("number"), cell: (row) => row.id },
    { title: t("field.team"), cell: (row) => h("bdi", null, calledOf(pages, row.id)) },
    ...rounds.map((round) => ({
      title: t("round", { round }),
      number: true,
      cell: (/** @type {Api.CrossTableRow} */ row) => row.matches.filter((m) => m.round === round).map(result),
    })),
    totals && { title: t("score"), number: true, cell: (row) => h("b", null, formatNumber(row.score)) },
  ]);
}

/** @param {Api.Pages} pages @param {Api.KnockoutStage} stage */
function stageTable(pages, { round, matches: ties }) {
  const team = (/** @type {"home" | "away"} */ side) => (/** @type {Api.KnockoutMatch} */ tie) =>
    tie[side]
      ? h(tie.winner === tie[side] ? "b" : "span", null, h("bdi", null, calledOf(pages, tie[side])))
      : t("sit_out");
  /** @type {import("../ui/layout.js").Column<Api.KnockoutMatch>[]} */
  const columns = [
    { title: t("field.team"), cell: team("home") },
    { title: t("print.against"), cell: team("away") },
    {
      title: t("match.imps"),
      number: true,
      cell: (tie) => tie.away && tie.imps?.map(impsText).join("–"),
    },
  ];
  return h(
    "section",
    { class: "matches whole" },
    h("h2", null, `${t("setup.kind.knockout")} · ${t("round", { round })}`),
    columnTable(ties, columns),
  );
}

/** @param {number} imps */
function impsText(imps) {
  return formatNumber(imps, Number.isInteger(imps) ? 0 : 1);
}

/** @type {Sheet} */
export async function butler({ api, pages }) {
  const { pairs } = await api.ask("butler");
  const called = (/** @type {Api.ButlerPair} */ { id, names }) => {
    const seats = id.slice(id.lastIndexOf("/") + 1); // a direction, where no line-up was given
    return joinNames(names) || (["NS", "EW"].includes(seats) ? listTitle(seats) : seats);
  };
  /** @returns {import("../ui/layout.js").Column<Api.ButlerPair>[]} */
  const columns = () => [
    { title: t("place"), cell: (pair) => h("b", null, placeText(pair)) },
    { title: t("names"), cell: (pair) => h("bdi", null, called(pair)) },
    { title: t("field.team"), cell: (pair) => h("bdi", null, calledOf(pages, pair.team)) },
    { title: t("print.boards"), number: true, cell: (pair) => pair.boards },
    { title: t("match.imps"), number: true, cell: (pair) => impsText(pair.imps) },
    {
      title: t("print.per_board"),
      number: true,
      cell: (pair) => h("b", null, formatNumber(pair.imps_per_board)),
    },
  ];
  const draw = () => [
    masthead(pages.event, t("print.butler")),
    pairs.length ? columnTable(pairs, columns()) : h("p", null, t("player.nothing_played")),
  ];
  return () => fitted(draw, { largest: 11, smallest: 8.5 });
}
