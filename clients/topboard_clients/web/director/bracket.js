// A knockout's bracket, and how far each team has come.

import { h } from "../lib/dom.js";
import { figure, t } from "../lib/language.js";
import { card } from "../ui/layout.js";
import { awaiting, side } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function bracketCard(desk) {
  const known = desk.known("bracket");
  /** @param {Api.KnockoutMatch} match */
  const tie = ({ home, away, imps, winner }) =>
    h(
      "div",
      { class: "tie" },
      [home, away].map((team, at) =>
        h(
          "p",
          { class: team && team === winner ? "won" : null },
          team ? side(desk, [team]) : h("span", { class: "muted" }, t("matches.bye")),
          away && h("span", null, figure(imps[at])),
        ),
      ),
    );
  const stages = known.answer?.stages.map(({ round, matches }) =>
    h("div", { key: round }, h("h3", null, stageName(desk, round)), h("div", null, matches.map(tie))),
  );
  return card(t("bracket.title"), stages ? h("div", { class: "scroll stages" }, stages) : awaiting(known));
}

/** In a knockout a team's score is the number of its stage, and the winner's is one more. @param {Desk} desk @param {{score: number}} place */
export function stageReached(desk, { score }) {
  const first = desk.query("bracket")?.stages[0]?.round;
  if (!first) return "";
  const round = first + score - 1;
  return !score
    ? t("bracket.qualifying")
    : round > desk.connection.pages.event.rounds
      ? t("bracket.winner")
      : stageName(desk, round);
}

/** @param {Desk} desk @param {number} round */
function stageName(desk, round) {
  const name = ["final", "semi_final", "quarter_final"][desk.connection.pages.event.rounds - round];
  return name ? t(`bracket.${name}`) : t("round", { round });
}
