// The ranking, and the lists beside it.

import { h } from "../lib/dom.js";
import { calledOf, joinNames, placeText, ruleText, scoreText } from "../lib/entrants.js";
import { groupsOf } from "../lib/groups.js";
import { figure, formatNumber, t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { columnTable } from "../ui/layout.js";
import { fitted } from "./fit.js";
import { hasPoints, inTurn, masthead } from "./parts.js";

const MOST_KEPT_WHOLE = 8; // rows; to move a longer list to the next page would leave a hole

/** @type {import("./main.js").Sheet} */
export async function ranking({ api, pages: { event }, session }) {
  const main = await api.ask("standings");
  const wanted = main.lists.filter((name) => !session || `${name}/`.startsWith(`session/${session}/`));
  const others = await inTurn(wanted, async (name) => ({ name, ...(await api.ask("standings", { list: name })) }));
  const lists = session ? others : [{ ...main, name: "" }, ...others];
  const list = (/** @type {(typeof lists)[number]} */ { name, standings }) =>
    groupsOf(standings, ({ field }) => field).map((places) => {
      const { field } = places[0];
      const title = [name ? listName(name) : t("list.overall"), field && listName(field)].filter(Boolean).join(" · ");
      return h(
        "section",
        { class: places.length > MOST_KEPT_WHOLE ? "ranking" : "ranking whole", "aria-label": title },
        h("h2", null, title),
        placeTable(event, places, name),
      );
    });
  const rule = () => !event.final && ruleText(event.rankings.director);
  const draw = () => [
    masthead(event, t("print.ranking"), session),
    rule() && h("p", null, rule()),
    ...lists.flatMap(list),
  ];
  return () => fitted(draw, { largest: 11, smallest: 8 });
}

/** @param {Api.EventPage} event @param {Api.RankingRow[]} places @param {string} list */
function placeTable(event, places, list) {
  const tiebreaks = [...new Set(places.flatMap((place) => Object.keys(place.tiebreaks)))];
  const percents = places.some((place) => place.percent !== null);
  const who = (/** @type {Api.RankingRow} */ place) => [
    h("bdi", null, calledOf({ event, names: { [place.id]: place } }, place.id)),
    place.team && h("small", null, joinNames(place.names, ", ")),
    place.substitutes.length > 0 && h("small", null, t("print.with", { names: joinNames(place.substitutes, ", ") })),
  ];
  return columnTable(places, [
    { title: t("place"), cell: (place) => h("b", null, placeText(place)) },
    { title: t("number"), cell: (place) => place.id },
    { title: t("names"), cell: who },
    { title: t("print.boards"), number: true, cell: (place) => place.boards },
    list === "handicap" && { title: t("print.handicap"), number: true, cell: (place) => formatNumber(place.handicap) },
    percents && { title: t("scorecard.value"), number: true, cell: (place) => formatNumber(place.score) },
    hasPoints(event, list) && {
      title: percents ? "%" : t("score"),
      number: true,
      cell: (place) => h("b", null, scoreText(place)),
    },
    ...tiebreaks.map((label) => ({
      title: tiebreakTitle(label),
      number: true,
      cell: (/** @type {Api.RankingRow} */ { tiebreaks: { [label]: value } }) =>
        typeof value === "number" && formatNumber(value),
    })),
    places.some((place) => place.master_points) && {
      title: t("print.master_points"),
      number: true,
      cell: ({ master_points: points }) => (points ? figure(points) : null),
    },
  ]);
}

/** A column's label is a tie-break's name, and then its variant. @param {string} label */
function tiebreakTitle(label) {
  const name = /^(direct_encounter|sonneborn_berger|imp_quotient|[a-z]+)/.exec(label)?.[0];
  return t(`setup.tiebreak.${name}`);
}
