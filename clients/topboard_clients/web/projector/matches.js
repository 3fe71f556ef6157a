// Teams: the running matches, the cross table and the bracket.

import { h } from "../shared/dom.js";
import { calledOf, listTitle } from "../shared/entrants.js";
import { formatNumber, t } from "../shared/language.js";
import { chunks, fitted, sheets } from "./sheets.js";

/** @typedef {import("./sheets.js").Box} Box */
/** @typedef {Record<string, any>} Pages */

const MOST_IN_CROSS_TABLE = 16;
const MOST_IN_STAGE = 8;
const MOST_STAGES = 4;

/** @param {number} value */
const figure = (value) => formatNumber(value, Number.isInteger(value) ? 0 : 2);

/** Between rounds, the matches just ended are the news. @param {{round: number, stage: string}} event */
export function roundOfMatches({ round, stage }) {
  return stage === "waiting" ? Math.max(1, round - 1) : round;
}

/** Each side's IMPs, or its points at board-a-match. @param {Pages} pages @param {any} match @returns {string[]} */
function running(pages, match) {
  if (!match.points || !match.away) return ["", ""];
  return (pages.event.method === "board_a_match" ? match.points : match.imps).map(figure);
}

/** @param {Pages} pages @param {{round: number, matches: any[]} | undefined} page @param {Box} box */
export function matchSlides(pages, page, box) {
  if (!page) return [];
  const rows = page.matches.map((match) => {
    const away = match.away ? calledOf(pages, match.away) : t("sit_out");
    const converted = match.points && pages.event.method !== "board_a_match" && !pages.event.knockout;
    const points = converted ? t("matches.points", { points: match.points.map(figure).join("–") }) : "";
    const progress = match.away && (match.complete ? t("matches.over") : t("matches.progress", match));
    const draw = (/** @type {HTMLElement} */ name, /** @type {number} */ roomEm) => [
      name,
      h("span", { class: "imps" }, running(pages, match).join(" – ")),
      fitted(away, roomEm),
      h("span", { class: "points" }, points),
      h("span", { class: "progress" }, progress),
    ];
    return { id: match.match, text: calledOf(pages, match.home), draw };
  });
  const list = { key: `${page.round}`, title: t("matches", { round: page.round }), rows };
  return sheets("matches", [list], box, { besideEm: 19.5, names: 2 });
}

/** One for each group that is small enough to read. @param {Pages} pages @param {{rows: any[]} | undefined} table @param {Box} box */
export function crossTableSlides(pages, table, box) {
  const fields = [...new Set(table?.rows.map((row) => row.field))];
  return fields.flatMap((field) => {
    const rows = table?.rows.filter((row) => row.field === field) ?? [];
    if (rows.length > MOST_IN_CROSS_TABLE) return [];
    const height = Math.min(box.unit * 11, (box.height - box.unit * 6) / (rows.length + 1));
    const type = Math.min(height * 0.55, box.width / (17 + rows.length * 3));
    const roomEm = box.width / type - 8 - rows.length * 3;
    /** @param {any} row @param {any} other */
    const cell = (row, other) => {
      /** @type {any[]} */
      const met = row.matches.filter(
        (/** @type {any} */ match) => match.opponent === other.id && match.points !== null,
      );
      const tone = row === other ? "self" : met.some((match) => !match.complete) ? "running" : "";
      return h("span", { class: `cell ${tone}` }, met.length > 0 && figure(met.reduce((sum, m) => sum + m.points, 0)));
    };
    const draw = () =>
      h(
        "div",
        { class: "cross", style: { "--row": `${height}px`, "font-size": `${type}px` } },
        h("h2", null, [t("cross_table"), listTitle(field)].filter(Boolean).join(" · ")),
        h(
          "div",
          { class: "line muted" },
          h("span", { class: "name" }),
          rows.map((_, at) => h("span", { class: "cell" }, at + 1)),
          h("span", { class: "score" }, t("score")),
        ),
        rows.map((row, at) =>
          h(
            "div",
            { class: `line ${at % 2 ? "" : "odd"}` },
            h("span", { class: "number muted" }, at + 1),
            fitted(calledOf(pages, row.id), roomEm),
            rows.map((other) => cell(row, other)),
            h("span", { class: "score" }, formatNumber(row.score)),
          ),
        ),
      );
    return [{ key: `cross ${field}`, draw }];
  });
}

/** The latest stages side by side; a stage too large for that goes on screens of its own. @param {Pages} pages @param {{stages: any[]} | undefined} bracket @param {Box} box */
export function bracketSlides(pages, bracket, box) {
  const stages = bracket?.stages ?? [];
  const last = stages.at(-1);
  if (!last) return [];
  const screens =
    last.matches.length > MOST_IN_STAGE
      ? chunks(
          chunks(last.matches, MOST_IN_STAGE).map((matches) => ({ ...last, matches })),
          MOST_STAGES,
        )
      : [lined(stages.filter((stage) => stage.matches.length <= MOST_IN_STAGE).slice(-MOST_STAGES))];
  return screens.map((shown, at) => {
    const most = Math.max(...shown.map((stage) => stage.matches.length));
    const width = box.width / Math.max(2, shown.length);
    const type = Math.min((box.height - box.unit * 6) / most / 3.3, width / 15, box.unit * 5);
    /** @param {any} match */
    const card = (match) =>
      h(
        "div",
        { class: "tie" },
        [match.home, match.away].map((team, side) =>
          h(
            "div",
            { class: `line ${team && match.winner === team ? "leader" : ""}` },
            fitted(team ? calledOf(pages, team) : t("sit_out"), width / type - 5.5),
            h("b", null, running(pages, match)[side]),
          ),
        ),
      );
    const column = (/** @type {any} */ stage) =>
      h("div", { class: "stage" }, h("h2", null, t("round", stage)), h("div", null, stage.matches.map(card)));
    const draw = () => h("div", { class: "bracket", style: { "font-size": `${type}px` } }, shown.map(column));
    return { key: `bracket ${at}`, draw };
  });
}

/** Each match beside those that its teams came from. @param {any[]} stages */
function lined(stages) {
  const ordered = stages.slice(-1);
  for (const stage of stages.slice(0, -1).reverse()) {
    const feeding = ordered[0].matches.flatMap((/** @type {any} */ match) => match.after);
    const place = (/** @type {any} */ match) => feeding.indexOf(match.match) + 1 || feeding.length + 1;
    ordered.unshift({ ...stage, matches: [...stage.matches].sort((a, b) => place(a) - place(b)) });
  }
  return ordered;
}
