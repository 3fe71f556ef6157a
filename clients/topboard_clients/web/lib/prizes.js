// What prizes are called, on the director's page, on paper and on the projector.

import { lastOf } from "./arrays.js";
import { listTitle } from "./entrants.js";
import { groupsOf } from "./groups.js";
import { figure, t } from "./language.js";
import { listName } from "./lists.js";

/** Such as `Juniors · North–South`. @param {{list: string, field?: string | null}} prize */
export function prizeList({ list, field = null }) {
  return [list === "ranking" ? t("list.overall") : listName(list), listTitle(field)].filter(Boolean).join(" · ");
}

/** Such as `Prize 1`, or `Prizes 1–3 + Juniors: Prize 1` where tied winners share. @param {Api.PrizeAward} award */
export function prizeTitle({ prizes }) {
  const titles = groupsOf(prizes, prizeList).map((own, at) => {
    const places = own.map(({ place }) => place);
    const unbroken = places.length > 1 && places.every((place, after) => place === places[0] + after);
    const text = t("prizes.place", {
      count: places.length,
      place: unbroken ? t("prizes.span", { first: places[0], last: lastOf(places) }) : places.join(", "),
    });
    return at ? `${prizeList(own[0])}: ${text}` : text;
  });
  return titles.join(" + ");
}

/** What each winner takes home. The worth of goods only orders the prizes. @param {Api.PrizeAward} award */
export function prizeText({ prizes, winners, each }) {
  const descriptions = new Set(prizes.map(({ description }) => description.trim()));
  const amount = figure(winners.length ? each : prizes[0].value);
  const cash = winners.length > 1 ? t("prizes.each", { amount }) : amount;
  return [!prizes[0].indivisible && cash, ...descriptions].filter(Boolean).join(" · ");
}
