// One entrant's boards, round by round. Its styles are in boards.css.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { playCell, scoreText, valueText } from "./traveller.js";

/**
 * @param {Api.Scorecard} answer
 * @param {(entry: Api.ScorecardBoard) => string} [address] of a board's own page, if there is one to link to
 */
export function scorecard({ sittings, names }, address) {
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
          partner && h("div", null, t("player.with", { names: withNumbers(names, [partner]) })),
          h("div", null, t("against", { names: withNumbers(names, against) })),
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

/** @param {Api.Scorecard["names"]} names @param {string[]} ids */
function withNumbers(names, ids) {
  const called = namesOf(names, ids);
  return called ? `${called} (${ids.join("+")})` : ids.join("+");
}

/** @param {Api.ScorecardBoard} entry @param {string} direction @param {((entry: Api.ScorecardBoard) => string) | undefined} address */
function row(entry, direction, address) {
  const { board, outcome } = entry;
  if (!outcome) {
    return h("tr", null, h("td", null, board), h("td", { class: "muted", colspan: 3 }, t("scorecard.hidden")));
  }
  const link = address && h("a", { class: "board", href: address(entry), "aria-label": t("board", { board }) }, board);
  return h(
    "tr",
    null,
    h("td", null, link ?? board),
    h("td", null, playCell(outcome)),
    h("td", { class: "number" }, scoreText(outcome, direction)),
    h("td", { class: "number" }, h("b", null, valueText(entry.value, entry.percent))),
  );
}
