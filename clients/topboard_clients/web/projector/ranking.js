// The ranking lists, with who has risen and fallen since the round before.

import { h } from "../lib/dom.js";
import { listTitle, placeText, ruleText, scoreText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { pagesOfRankings, rankingsOf } from "../lib/rankings.js";
import { billedAs } from "./names.js";
import { sheets } from "./sheets.js";

const BESIDE_EM = 13;

/** @param {Api.Pages} pages @param {string} prefix @param {string[]} chosen */
export function rankingPages(pages, prefix, chosen) {
  return [`${prefix}ranking/before`, ...pagesOfRankings(pages, prefix, chosen)];
}

/**
 * @param {Api.Pages} pages
 * @param {{prefix: string, when: string, frozen_after: number | null}} feed
 * @param {string[]} chosen as `rankingsOf` takes them
 * @param {import("./sheets.js").Box} box
 */
export function rankingSlides(pages, feed, chosen, box) {
  const lists = rankingsOf(pages, feed.prefix, chosen).map(({ list, field, places }) => {
    const name = list.replace("lists/", "");
    const before = pages[`${feed.prefix}ranking/before`]?.ranks[list] ?? {};
    return {
      key: `${list} ${field}`,
      title: [listName(name), listTitle(field), ruleText(feed)].filter(Boolean).join(" · "),
      rows: places.map((place) =>
        row(place, billedAs(pages, place.id, { list: name }), before[place.id], pages.event.knockout),
      ),
    };
  });
  return sheets("ranking", lists, box, { besideEm: BESIDE_EM });
}

/** @param {Api.Place} place @param {string} text @param {number | undefined} was @param {boolean} knockout */
function row(place, text, was, knockout) {
  const rise = was ? was - place.rank : 0;
  const count = Math.abs(rise);
  const said = rise ? { role: "img", "aria-label": t(rise > 0 ? "rose" : "fell", { count }) } : {};
  return {
    id: place.id,
    text,
    tone: place.rank === 1 && place.boards ? "leader" : "",
    draw: (/** @type {HTMLElement} */ name) => [
      h("span", { class: "place" }, placeText(place)),
      h(
        "span",
        { class: `move ${rise > 0 ? "rose" : "fell"}`, ...said },
        rise ? `${rise > 0 ? "▲" : "▼"}${count}` : "",
      ),
      name,
      h("span", { class: "id" }, place.id),
      !knockout && h("span", { class: "score" }, scoreText(place)),
    ],
  };
}
