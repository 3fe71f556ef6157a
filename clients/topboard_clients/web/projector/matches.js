// Teams: the running matches and the bracket.

import { lastOf } from "../lib/arrays.js";
import { h } from "../lib/dom.js";
import { figure, t } from "../lib/language.js";
import { billedAs } from "./names.js";
import { chunks, fitted, sheets } from "./sheets.js";

/** @typedef {import("./sheets.js").Box} Box */

const MOST_IN_STAGE = 8;
const MOST_STAGES = 4;

/** Between rounds, the matches just ended are the news. @param {{round: number, stage: string}} event */
export function roundOfMatches({ round, stage }) {
  return stage === "waiting" ? Math.max(1, round - 1) : round;
}

/** Each side's IMPs, or its points at board-a-match. @param {Api.Pages} pages @param {Api.MatchSummary} match @returns {string[]} */
function running(pages, match) {
  if (!match.points || !match.away) return ["", ""];
  return (pages.event.method === "board_a_match" ? match.points : match.imps).map(figure);
}

/** @param {Api.Pages} pages @param {Api.MatchesPage | null | undefined} page @param {Box} box */
export function matchSlides(pages, page, box) {
  if (!page) return [];
  const rows = page.matches.map((match) => {
    const away = match.away ? billedAs(pages, match.away) : t("matches.bye");
    const converted = page.victory_points && !pages.event.knockout;
    const points = converted && match.points ? t("matches.points", { points: match.points.map(figure).join("–") }) : "";
    const progress =
      match.away && t(`matches.${match.complete ? "over" : match.points ? "progress" : "in_play"}`, match);
    const draw = (/** @type {HTMLElement} */ name, /** @type {number} */ roomEm) => [
      name,
      h("span", { class: "imps" }, running(pages, match).join(" – ")),
      fitted(away, roomEm),
      h("span", { class: "points" }, points),
      h("span", { class: "progress" }, progress),
    ];
    return { id: match.match, text: billedAs(pages, match.home), draw };
  });
  const list = { key: `${page.round}`, title: t("matches", { round: page.round }), rows };
  return sheets("matches", [list], box, { besideEm: 19.5, names: 2 });
}

/** The latest stages side by side; a stage too large for that goes on screens of its own. @param {Api.Pages} pages @param {Api.KnockoutStages | undefined} bracket @param {Box} box */
export function bracketSlides(pages, bracket, box) {
  const stages = bracket?.stages ?? [];
  const last = lastOf(stages);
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
    /** @param {Api.MatchSummary} match */
    const card = (match) =>
      h(
        "div",
        { class: "tie" },
        [match.home, match.away].map((team, side) =>
          h(
            "div",
            { class: `line ${team && match.winner === team ? "leader" : ""}` },
            fitted(team ? billedAs(pages, team) : t("matches.bye"), width / type - 5.5),
            h("b", null, running(pages, match)[side]),
          ),
        ),
      );
    const column = (/** @type {Api.KnockoutStage} */ stage) =>
      h("div", { class: "stage" }, h("h2", null, t("round", stage)), h("div", null, stage.matches.map(card)));
    const draw = () => h("div", { class: "bracket", style: { "font-size": `${type}px` } }, shown.map(column));
    return { key: `bracket ${at}`, draw };
  });
}

/** Each match beside those that its teams came from. @param {Api.KnockoutStage[]} stages */
function lined(stages) {
  const ordered = stages.slice(-1);
  for (const stage of stages.slice(0, -1).reverse()) {
    const feeding = ordered[0].matches.flatMap((match) => match.after);
    const place = (/** @type {Api.MatchSummary} */ match) => feeding.indexOf(match.match) + 1 || feeding.length + 1;
    ordered.unshift({ ...stage, matches: [...stage.matches].sort((a, b) => place(a) - place(b)) });
  }
  return ordered;
}
