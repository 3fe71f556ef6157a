// What this projector shows: the director's choice, or else whatever suits the moment.

import { h } from "../lib/dom.js";
import { ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";
import { ceremonySlides } from "./ceremony.js";
import { crossTableSlides } from "./cross_table.js";
import { bracketSlides, matchSlides, roundOfMatches } from "./matches.js";
import { announcementSlides, clockSlides, phoneAddress, poster, qrSlides } from "./posters.js";
import { rankingPages, rankingSlides } from "./ranking.js";
import { roundToSeat, seatingSlides } from "./seating.js";

/** @typedef {import("../lib/connection.js").Connection} Connection */
/** @typedef {import("./sheets.js").Slide} Slide */

/** @param {Connection} connection @returns {{panels: string[], lists: string[], seconds: number, qr: boolean}} */
export function programmeOf({ pages }) {
  const name = new URLSearchParams(location.hash.slice(1)).get("name") ?? "main";
  const named = pages.projectors ?? { main: { panels: [], lists: [], seconds: 12, qr: false } };
  return Object.keys(named).includes(name) ? named[name] : named.main;
}

/** A projector with no key shows what the public may see. @param {Connection} connection */
function feedOf(connection) {
  const { feeds, rankings } = connection.pages.event;
  const role = connection.key ? "projector" : "viewer";
  return { prefix: feeds[role], ...rankings[role] };
}

/** @param {Connection} connection */
export function pagesFor(connection) {
  const { pages } = connection;
  const always = ["names", "clock", "announcements", "projectors", "edition", "ceremony", "copy", "answers"];
  if (!pages.event) return always;
  const { prefix } = feedOf(connection);
  const matches = pages.event.form === "teams" ? [`${prefix}matches/${roundOfMatches(pages.event)}`] : [];
  return [
    ...always,
    `seating/${roundToSeat(pages.event)}`,
    ...rankingPages(pages, prefix, programmeOf(connection).lists),
    ...matches,
  ];
}

/**
 * @param {Connection} connection
 * @param {import("../lib/queries.js").Queries} queries
 * @param {import("./sheets.js").Box} box
 * @returns {Slide[]}
 */
export function slidesFor(connection, queries, box) {
  const { pages } = connection;
  // A projector that opens during the ceremony must not show the ranking for a moment first.
  if (!pages.event || pages.ceremony === undefined) return [];
  if (pages.ceremony?.running) return ceremonySlides(pages, pages.ceremony.awards, box);
  const feed = feedOf(connection);
  const programme = programmeOf(connection);
  const matches = pages[`${feed.prefix}matches/${roundOfMatches(pages.event)}`];
  // What takes the whole event to work out is asked for now and then, and not pushed with every result.
  const edition = [pages.edition, pages.answers, matches, pages[`${feed.prefix}ranking/1`]];
  /** @template {"cross-table" | "bracket"} R @param {R} route */
  const ask = (route) => (feed.when === "final" ? undefined : queries.get(route, {}, edition).answer);
  const { form, knockout } = pages.event;
  /** @type {Record<string, () => Slide[]>} */
  const panels = {
    ranking: () => rankingSlides(pages, feed, programme.lists, box),
    seating: () => seatingSlides(pages, box),
    matches: () => matchSlides(pages, matches, box),
    cross_table: () => (form === "teams" && !knockout ? crossTableSlides(pages, ask("cross-table"), box) : []),
    bracket: () => (knockout ? bracketSlides(pages, ask("bracket"), box) : []),
    clock: () => clockSlides(connection),
    announcements: () => announcementSlides(pages.announcements ?? []),
    qr: () => qrSlides(phoneAddress(connection, queries), connection.tournament),
  };
  const chosen = [...new Set(programme.panels)];
  const slides = chosen.length ? chosen.flatMap((panel) => panels[panel]()) : automatic(pages.event, panels);
  if (slides.length) return slides;
  const why = feed.when === "final" ? ruleText(feed) : t("projector.welcome");
  return [poster("welcome", () => [h("h2", null, why), roundClockOr(connection)])];
}

/** @param {Connection} connection */
function roundClockOr(connection) {
  return roundClock(connection) ?? h("p", { class: "suits", "aria-hidden": true }, "♠\ufe0e ♥\ufe0e ♦\ufe0e ♣\ufe0e");
}

/**
 * Seats are shown while people are moving. They take turns with the ranking, so that nobody waits behind a long one.
 * @param {Api.EventPage} event
 * @param {Record<string, () => Slide[]>} panels
 */
function automatic({ round, seated, stage, arriving, final }, panels) {
  const bracket = panels.bracket();
  const standing = bracket.length ? bracket : panels.ranking();
  if (final) return [...standing, ...panels.cross_table()];
  if (seated && (stage === "waiting" || arriving)) {
    return inTurns(round > 1 ? [...standing, ...panels.matches()] : [], panels.seating());
  }
  const seating = stage === "finishing" && seated > round ? panels.seating() : [];
  return inTurns([...standing, ...panels.matches(), ...panels.cross_table()], seating);
}

/** @param {Slide[]} first @param {Slide[]} second */
function inTurns(first, second) {
  const length = Math.max(first.length, second.length);
  return Array.from({ length }, (_, at) => [first[at], second[at]].filter(Boolean)).flat();
}
