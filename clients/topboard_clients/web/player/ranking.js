// The ranking, one page at a time.

import { h } from "../lib/dom.js";
import { calledOf, placesOf, ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { inFields } from "../lib/rankings.js";
import { rankingTable } from "../ui/ranking.js";
import { addressOf, here } from "./address.js";
import { downloads } from "./downloads.js";
import { ownPage } from "./place.js";

// Newcomers reach a page with every result, so all the names at once cost less, unless the field is huge.
const MOST_NAMES = 3000;

/** @type {Record<string, Api.NamedThroughout>} those of every entrant seen so far */
const names = Object.create(null);
/** @type {unknown} the page as it was when it last held someone whose names this phone lacked */
let withStrangers = null;

/** @param {import("./main.js").Phone} phone */
export function rankingView(phone) {
  const { event } = phone.pages;
  /** @type {string[]} */
  const lists = (event.rankings.viewer.when !== "final" && phone.watch("lists")?.lists) || [];
  const list = lists.find((name) => name === here().list) ?? "";
  const stem = list ? /** @type {const} */ (`lists/${list}`) : "ranking";
  let page = phone.watch(`${stem}/${Number(here().page) || (list ? 1 : ownPage)}`);
  if (page === null) page = phone.watch(`${stem}/1`);
  const places = placesOf(page);
  if (event.entrants <= MOST_NAMES) Object.assign(names, phone.watch("names"));
  else if (page) {
    if (places.some((place) => !names[place.id])) withStrangers = page;
    Object.assign(names, phone.ask("names", { page: page.page, list }, withStrangers).answer?.names);
  }

  const called = (/** @type {string} */ id) => calledOf({ event, names }, id, { list });
  return [
    lists.length > 0 && choices(lists, list),
    h("p", { class: "muted" }, ruleText(event.rankings.viewer)),
    places.length > 0 && rankingTable(event, list || "ranking", inFields(places), called, phone.me),
    page && page.pages > 1 && pager(page, list),
    event.final && downloads(phone.tournament),
  ];
}

/** @param {string} list @param {number} [page] */
function listAddress(list, page) {
  return addressOf({ view: "ranking", ...(list && { list }), ...(page && { page }) });
}

/** The categories, the handicap and the sessions. @param {string[]} lists @param {string} chosen */
function choices(lists, chosen) {
  const link = (/** @type {string} */ list) =>
    h(
      "a",
      { key: list, href: listAddress(list), "aria-current": list === chosen ? "true" : null },
      list ? listName(list) : t("list.overall"),
    );
  return h("div", { class: "row chips", key: "lists" }, ["", ...lists].map(link));
}

/** @param {{page: number, pages: number}} shown @param {string} list */
function pager({ page, pages }, list) {
  const link = (/** @type {number} */ to, /** @type {string} */ text) =>
    to > 0 && to <= pages ? h("a", { key: text, href: listAddress(list, to) }, t(text)) : h("span");
  return h("div", { class: "spread pager" }, link(page - 1, "previous"), `${page} / ${pages}`, link(page + 1, "next"));
}
