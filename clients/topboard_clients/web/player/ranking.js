// The ranking, one page at a time.

import { h } from "../shared/dom.js";
import { calledOf, listTitle, placesOf, placeText, ruleText, scoreText } from "../shared/entrants.js";
import { t } from "../shared/language.js";
import { addressOf, here } from "./address.js";
import { ownPage } from "./place.js";

/** @type {Record<string, any>} those of every entrant seen so far */
const names = {};
/** @type {unknown} the page as it was when it last held someone whose names this phone lacked */
let withStrangers = null;

/** @param {import("./main.js").Phone} phone */
export function rankingView(phone) {
  const { event } = phone.pages;
  let page = phone.watch(`ranking/${Number(here().page) || ownPage}`);
  if (page === null) page = phone.watch("ranking/1");
  const places = placesOf(page);
  if (places.some((place) => !Object.hasOwn(names, place.id))) withStrangers = page;
  if (page) Object.assign(names, phone.ask(`names?page=${page.page}`, withStrangers)?.names);

  /** @param {import("../shared/entrants.js").Place} place */
  const row = (place) =>
    h(
      "tr",
      { key: place.id, class: place.id === phone.me && "own" },
      h("td", { class: "number" }, h("b", null, placeText(place))),
      h("td", { class: "who" }, h("bdi", null, calledOf({ event, names }, place.id))),
      !event.knockout && h("td", { class: "number" }, scoreText(place)),
    );
  const bodies = [...new Set(places.map((place) => place.field))].map((field) =>
    h(
      "tbody",
      { key: field },
      field && h("tr", null, h("th", { colspan: 3, scope: "rowgroup" }, listTitle(field))),
      places.filter((place) => place.field === field).map(row),
    ),
  );
  return [
    h("p", { class: "muted" }, ruleText(event.rankings.viewer)),
    places.length > 0 && h("table", { class: "ranking", "aria-label": t("ranking") }, bodies),
    page?.pages > 1 && pager(page),
  ];
}

/** @param {{page: number, pages: number}} shown */
function pager({ page, pages }) {
  const link = (/** @type {number} */ to, /** @type {string} */ text) =>
    to > 0 && to <= pages ? h("a", { key: text, href: addressOf({ view: "ranking", page: to }) }, t(text)) : h("span");
  return h("div", { class: "spread pager" }, link(page - 1, "previous"), `${page} / ${pages}`, link(page + 1, "next"));
}
