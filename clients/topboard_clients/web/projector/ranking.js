// The ranking lists, with who has risen and fallen since the round before.

import { h } from "../lib/dom.js";
import { listTitle, placesOf, placeText, ruleText, scoreText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { billedAs } from "./names.js";
import { sheets } from "./sheets.js";

const MOST_PAGES = 100; // nobody waits for place 5,001 to come round
const BESIDE_EM = 13;

/** @param {Api.Pages} pages @param {string} list the name of its pages, without their numbers */
function numbered(pages, list) {
  const count = Math.min(MOST_PAGES, listPage(pages, `${list}/1`)?.pages ?? 1);
  return Array.from({ length: count }, (_, at) => `${list}/${at + 1}`);
}

/** The categories, handicap and sessions among the chosen lists. @param {Api.Pages} pages @param {string[]} chosen */
function extras(pages, chosen) {
  /** @type {string[]} */
  const all = pages.lists?.lists ?? [];
  const wanted = chosen.map((name) => name.toLowerCase());
  return all.filter((name) =>
    [name, name.replace(/^category\//, "")].some((each) => wanted.includes(each.toLowerCase())),
  );
}

/** @param {Api.Pages} pages @param {string} prefix @param {string[]} chosen */
export function rankingPages(pages, prefix, chosen) {
  const lists = ["ranking", ...extras(pages, chosen).map((name) => `lists/${name}`)];
  return ["lists", `${prefix}ranking/before`, ...lists.flatMap((list) => numbered(pages, prefix + list))];
}

/**
 * @param {Api.Pages} pages
 * @param {{prefix: string, when: string, frozen_after: number | null}} feed
 * @param {string[]} chosen fields and other lists; `ranking`, or none that exists, stands for every field
 * @param {import("./sheets.js").Box} box
 */
export function rankingSlides(pages, feed, chosen, box) {
  /** @param {string} list @param {string} title @param {string[]} [fields] */
  const byField = (list, title, fields) => {
    // Pages arrive one by one: at first some are missing, and later an entrant may for a moment be on two.
    const held = numbered(pages, feed.prefix + list).map((page) => listPage(pages, page));
    const all = held.includes(undefined) ? [] : held.flatMap(placesOf);
    const places = [...new Map(all.map((place) => [place.id, place])).values()];
    const before = pages[`${feed.prefix}ranking/before`]?.ranks[list] ?? {};
    return [...new Set(places.map((place) => place.field))]
      .filter((field) => !fields || fields.includes(field ?? ""))
      .map((field) => ({
        key: `${list} ${field}`,
        title: [title, listTitle(field), ruleText(feed)].filter(Boolean).join(" · "),
        rows: places
          .filter((place) => place.field === field)
          .map((place) =>
            row(
              place,
              billedAs(pages, place.id, { list: list.replace("lists/", "") }),
              before[place.id],
              pages.event.knockout,
            ),
          ),
      }));
  };
  const lists = [
    ...byField("ranking", t("ranking"), chosen.includes("ranking") ? undefined : chosen),
    ...extras(pages, chosen).flatMap((name) => byField(`lists/${name}`, listName(name))),
  ];
  return sheets("ranking", lists.length ? lists : byField("ranking", t("ranking")), box, { besideEm: BESIDE_EM });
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

/** @param {Api.Pages} pages @param {string} name of one page of any ranking list */
function listPage(pages, name) {
  return pages[/** @type {`ranking/${number}`} */ (name)];
}
