// Whole ranking lists, put together from their pages.

import { placesOf } from "./entrants.js";

/** @typedef {{list: string, field: string | null, places: Api.Place[]}} Ranking `list` is `ranking`, or as `lists/handicap` */
/** @typedef {"whole" | "top"} Extent every place, or the first `TOP` of each field */

const TOP = 50; // as many as a page holds
const MOST_PAGES = 100; // nobody waits for place 5,001 to come round

/**
 * The pages that `rankingsOf` reads.
 * @param {Api.Pages} pages
 * @param {string} prefix that of the audience
 * @param {string[]} chosen
 * @param {Extent} [extent]
 */
export function pagesOfRankings(pages, prefix, chosen, extent = "whole") {
  return ["lists", ...["ranking", ...extras(pages, chosen)].flatMap((list) => numbered(pages, prefix + list, extent))];
}

/**
 * One for each field of each chosen list.
 * @param {Api.Pages} pages
 * @param {string} prefix
 * @param {string[]} chosen fields and other lists; `ranking`, or none that exists, stands for every field
 * @param {Extent} [extent]
 * @returns {Ranking[]}
 */
export function rankingsOf(pages, prefix, chosen, extent = "whole") {
  const byField = (/** @type {string} */ list) => {
    // Pages arrive one by one: at first some are missing, and later an entrant may for a moment be on two.
    const held = numbered(pages, prefix + list, extent).map((page) => listPage(pages, page));
    const all = held.includes(undefined) ? [] : held.flatMap(placesOf);
    const fields = inFields([...new Map(all.map((place) => [place.id, place])).values()]);
    return fields.map(({ field, places }) => ({
      list,
      field,
      places: extent === "top" ? places.slice(0, TOP) : places,
    }));
  };
  const main = byField("ranking");
  const wanted = [
    ...main.filter(({ field }) => chosen.includes("ranking") || chosen.includes(field ?? "")),
    ...extras(pages, chosen).flatMap(byField),
  ];
  return wanted.length ? wanted : main;
}

/** @param {Api.Place[]} places */
export function inFields(places) {
  const fields = [...new Set(places.map((place) => place.field))];
  return fields.map((field) => ({ field, places: places.filter((place) => place.field === field) }));
}

/** @param {Api.Pages} pages @param {string} list the name of its pages, without their numbers @param {Extent} extent */
function numbered(pages, list, extent) {
  const count = Math.min(MOST_PAGES, listPage(pages, `${list}/1`)?.pages ?? 1);
  const all = Array.from({ length: count }, (_, at) => `${list}/${at + 1}`);
  if (extent === "whole") return all;
  // Fields follow one another, so if a list ends in the field that it begins in, the pages between hold no leader.
  const ends = [...new Set([all[0], all[count - 1]])];
  return inFields(ends.flatMap((page) => placesOf(listPage(pages, page)))).length > 1 ? all : ends;
}

/** The categories, handicap and sessions among the chosen lists. @param {Api.Pages} pages @param {string[]} chosen */
function extras(pages, chosen) {
  /** @type {string[]} */
  const all = pages.lists?.lists ?? [];
  const wanted = chosen.map((name) => name.toLowerCase());
  return all
    .filter((name) => [name, name.replace(/^category\//, "")].some((each) => wanted.includes(each.toLowerCase())))
    .map((name) => `lists/${name}`);
}

/** @param {Api.Pages} pages @param {string} name of one page of any ranking list */
function listPage(pages, name) {
  return pages[/** @type {`ranking/${number}`} */ (name)];
}
