// One entrant's boards, round by round. Its styles are in boards.css.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { comparisonSheets } from "./comparison.js";
import { playCell, scoreText, valueText } from "./traveller.js";

/** @typedef {(board: {session: number, board: number}) => string | undefined} Address of a board's own page, if it has one */

/** A team's scorecard is its comparison sheets. @param {{form: string}} event */
export function scorecardRoute({ form }) {
  return form === "teams" ? "entrants/{entrant}/comparisons" : "entrants/{entrant}/scorecard";
}

/**
 * Nothing, if nothing has been played.
 * @param {Api.Scorecard | Api.Comparisons} answer
 * @param {string} entrant
 * @param {Address} [address]
 */
export function scorecard(answer, entrant, address) {
  if ("matches" in answer) return answer.matches.length > 0 && comparisonSheets(answer, entrant, address);
  return answer.sittings.length > 0 && boardsBySitting(answer, address);
}

/** @param {Api.Scorecard} answer @param {Address} [address] */
function boardsBySitting({ sittings, names }, address) {
  const headings = [
    h("th", null, t("scorecard.board")),
    h("th", null, t("contract")),
    h("th", { class: "number" }, t("scorecard.score")),
    h("th", { class: "number" }, t("scorecard.value")),
  ];
  const bodies = sittings.map(({ round, table, direction, partner, against, boards }) =>
    h(
      "tbody",
      null,
      h(
        "tr",
        null,
        h(
          "th",
          { class: "who", colspan: 4, scope: "rowgroup" },
          h("b", null, `${t("round", { round })} · ${t("table", { table })} ${seatText(direction)}`),
          partner && h("div", null, t("player.with", { names: withNumbers(names, [partner], round) })),
          h("div", null, t("against", { names: withNumbers(names, against, round) })),
        ),
      ),
      boards.map((entry) => row(entry, direction, address)),
    ),
  );
  return h(
    "table",
    { class: "results", "aria-label": t("scorecard") },
    h("thead", null, h("tr", null, headings)),
    bodies,
  );
}

/** @param {Api.Scorecard["names"]} names @param {string[]} ids @param {number} round */
function withNumbers(names, ids, round) {
  const called = namesOf(names, ids, { round });
  return called ? `${called} (${ids.join("+")})` : ids.join("+");
}

/** @param {Api.ScorecardBoard} entry @param {string} direction @param {Address} [address] */
function row(entry, direction, address) {
  const { board, outcome } = entry;
  if (!outcome) {
    return h("tr", null, h("td", null, board), h("td", { class: "muted", colspan: 3 }, t("scorecard.hidden")));
  }
  const href = address?.(entry);
  const link = href && h("a", { class: "board", href, "aria-label": t("board", { board }) }, board);
  return h(
    "tr",
    null,
    h("td", null, link || board),
    h("td", null, playCell(outcome)),
    h("td", { class: "number" }, scoreText(outcome, direction)),
    h("td", { class: "number" }, h("b", null, valueText(entry.value, entry.percent))),
  );
}
