// The winners of the prizes, list by list.

import { h } from "../lib/dom.js";
import { calledOf, joinNames, placeText } from "../lib/entrants.js";
import { groupsOf } from "../lib/groups.js";
import { figure, t } from "../lib/language.js";
import { prizeList, prizeText, prizeTitle } from "../lib/prizes.js";
import { columnTable } from "./layout.js";

/**
 * @param {Api.EventPage} event
 * @param {Api.PrizeList} answer
 * @param {number} most to name for one prize
 * @param {string} [heading] the tag of each list's title
 */
export function prizeTables(event, { awards, paid, left_over: left }, most, heading = "h3") {
  const titleOf = (/** @type {Api.PrizeAward} */ { prizes }) => prizeList(prizes[0]);
  const list = (/** @type {Api.PrizeAward[]} */ own) =>
    h(
      "section",
      { key: titleOf(own[0]), "aria-label": titleOf(own[0]) },
      h(heading, null, h("bdi", null, titleOf(own[0]))),
      columnTable(own, [
        { title: t("prizes.prize"), cell: prizeTitle },
        { title: t("prizes.winner"), cell: (award) => winners(event, award, most) },
        { title: t("prizes.takes"), number: true, cell: (award) => h("bdi", null, prizeText(award)) },
      ]),
    );
  const sums = [
    paid && t("prizes.paid", { amount: figure(paid) }),
    left && t("prizes.left_over", { amount: figure(left) }),
  ];
  return h(
    "div",
    { class: "winners", key: "winners" },
    groupsOf(awards ?? [], titleOf).map(list),
    h("p", null, sums.filter(Boolean).join(" ")),
  );
}

/** @param {Api.EventPage} event @param {Api.PrizeAward} award @param {number} most */
function winners(event, { prizes, winners: all, by_lot: byLot, not_awarded: why }, most) {
  if (why) return h("i", null, t("prizes.not_awarded", { why: t(`prizes.${why}`, prizes[0]) }));
  const one = (/** @type {Api.StandingsRow} */ row) => {
    const details = [
      t(`entrant.${event.form}`, row),
      t("prizes.rank", { place: placeText(row) }),
      row.team && joinNames(row.names, ", "),
      byLot && t("prizes.by_lot"),
    ];
    return h(
      "p",
      null,
      h("b", null, h("bdi", null, calledOf({ event, names: { [row.id]: row } }, row.id))),
      h("small", null, details.filter(Boolean).join(" · ")),
    );
  };
  const more = all.length - most;
  return [all.slice(0, most).map(one), more > 0 && h("p", null, t("prizes.more", { count: more }))];
}
