// A team's matches, with the two rooms side by side. Its styles are in boards.css.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { figure, t } from "../lib/language.js";
import { playCell, scoreText } from "./traveller.js";

/**
 * @param {Api.Comparisons} answer
 * @param {string} own the team that comes first
 * @param {import("./scorecard.js").Address} [address]
 */
export function comparisonSheets(answer, own, address) {
  return answer.matches.map((match) => {
    const sides = own === match.home ? [0, 1] : [1, 0];
    const teams = sides.map((side) => [match.home, match.away][side]);
    const called = teams.map((id) =>
      id ? namesOf(answer.names, [id]) || t("entrant.teams", { id }) : t("matches.bye"),
    );
    const title = `${t("round", { round: match.rounds.join(", ") })} · ${called.join(" – ")}`;
    /** @param {string} label @param {number[] | null} figures */
    const total = (label, figures) =>
      figures &&
      h(
        "tr",
        null,
        h("th", { colspan: 3, scope: "row" }, label),
        sides.map((side) => h("td", { class: "number" }, h("b", null, side in figures && figure(figures[side])))),
      );
    const headings = [
      h("th", null, t("scorecard.board")),
      teams.map((id) => h("th", null, id && `${seatText("NS")}: ${id}`)),
      teams.map((id) => h("th", { class: "number" }, id && t("entrant.teams", { id }))),
    ];
    return h(
      "table",
      { class: "results comparison", key: match.match },
      h("caption", null, title),
      match.boards.length > 0 && h("thead", null, h("tr", null, headings)),
      match.boards.map((board) => h("tbody", null, h("tr", null, cells(board, teams, sides, address)))),
      h(
        "tfoot",
        null,
        match.away && total(t(match.complete ? "comparison.total" : "comparison.so_far"), match.imps),
        answer.victory_points && total(t("comparison.points"), match.points),
      ),
    );
  });
}

/**
 * Both scores are North-South's, as on the tables' own slips.
 * @param {Api.Comparison["boards"][number]} swing
 * @param {(string | null)[]} teams
 * @param {number[]} sides
 * @param {import("./scorecard.js").Address} [address]
 */
function cells(swing, teams, sides, address) {
  const { board } = swing;
  if ("hidden" in swing) return [h("td", null, board), h("td", { class: "muted", colspan: 4 }, t("scorecard.hidden"))];
  const href = address?.(swing);
  const room = (/** @type {string | null} */ team) =>
    swing.results
      .filter(({ ns }) => ns === team)
      .map(({ outcome }) => h("div", null, playCell(outcome), h("div", null, scoreText(outcome, "NS"))));
  const won = (/** @type {number} */ side) =>
    swing.values && swing.values[side] > 0 ? figure(swing.values[side]) : "";
  return [
    h("td", null, href ? h("a", { class: "board", href, "aria-label": t("board", { board }) }, board) : board),
    ...teams.map((team) => h("td", null, room(team))),
    ...sides.map((side) => h("td", { class: "number" }, h("b", null, won(side)))),
  ];
}
