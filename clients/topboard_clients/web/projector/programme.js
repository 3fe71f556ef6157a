// What this projector shows: the director's choice, or else whatever suits the moment.

import { roundClock } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { ruleText } from "../shared/entrants.js";
import { t } from "../shared/language.js";
import { crossTableSlides } from "./cross_table.js";
import { bracketSlides, matchSlides, roundOfMatches } from "./matches.js";
import { announcementSlides, clockSlides, phoneAddress, poster, qrSlides } from "./posters.js";
import { rankingPages, rankingSlides } from "./ranking.js";
import { roundToSeat, seatingSlides } from "./seating.js";

/** @typedef {import("../shared/connection.js").Connection} Connection */
/** @typedef {import("./sheets.js").Slide} Slide */

/** @param {Connection} line @returns {{panels: string[], lists: string[], seconds: number, qr: boolean}} */
export function programmeOf({ pages }) {
  const name = new URLSearchParams(location.hash.slice(1)).get("name") ?? "main";
  const named = pages.projectors ?? { main: { panels: [], lists: [], seconds: 12, qr: false } };
  return Object.hasOwn(named, name) ? named[name] : named.main;
}

/** A projector with no key shows what the public may see. @param {Connection} line */
function feedOf(line) {
  const { feeds, rankings } = line.pages.event;
  const role = line.key ? "projector" : "viewer";
  return { prefix: feeds[role], ...rankings[role] };
}

/** @param {Connection} line */
export function pagesFor(line) {
  const { pages } = line;
  const always = ["names", "clock", "announcements", "projectors", "edition"];
  if (!pages.event) return always;
  const { prefix } = feedOf(line);
  const matches = pages.event.form === "teams" ? [`${prefix}matches/${roundOfMatches(pages.event)}`] : [];
  return [
    ...always,
    `seating/${roundToSeat(pages.event)}`,
    ...rankingPages(pages, prefix, programmeOf(line).lists),
    ...matches,
  ];
}

/**
 * @param {Connection} line
 * @param {import("../shared/answers.js").Answers} answers
 * @param {import("./sheets.js").Box} box
 * @returns {Slide[]}
 */
export function slidesFor(line, answers, box) {
  const { pages } = line;
  if (!pages.event) return [];
  const feed = feedOf(line);
  const programme = programmeOf(line);
  const matches = pages[`${feed.prefix}matches/${roundOfMatches(pages.event)}`];
  // What takes the whole event to work out is asked for now and then, and not pushed with every result.
  const ask = (/** @type {string} */ path) =>
    feed.when !== "final" && answers.to(path, [pages.edition, matches, pages[`${feed.prefix}ranking/1`]]);
  const { form, knockout } = pages.event;
  /** @type {Record<string, () => Slide[]>} */
  const panels = {
    ranking: () => rankingSlides(pages, feed, programme.lists, box),
    seating: () => seatingSlides(pages, box),
    matches: () => matchSlides(pages, matches, box),
    cross_table: () =>
      form === "teams" && !knockout ? crossTableSlides(pages, ask("cross-table") || undefined, box) : [],
    bracket: () => (knockout ? bracketSlides(pages, ask("bracket") || undefined, box) : []),
    clock: () => clockSlides(line),
    announcements: () => announcementSlides(pages.announcements ?? []),
    qr: () => qrSlides(phoneAddress(line, answers), line.tournament),
  };
  const chosen = [...new Set(programme.panels)];
  const slides = chosen.length ? chosen.flatMap((panel) => panels[panel]()) : automatic(pages.event, panels);
  if (slides.length) return slides;
  const why = feed.when === "final" ? ruleText(feed) : t("projector.welcome");
  return [poster("welcome", () => [h("h2", null, why), roundClockOr(line)])];
}

/** @param {Connection} line */
function roundClockOr(line) {
  return roundClock(line) ?? h("p", { class: "suits", "aria-hidden": true }, "♠\ufe0e ♥\ufe0e ♦\ufe0e ♣\ufe0e");
}

/**
 * Seats are shown while people are moving, and then nobody is kept waiting behind a long ranking.
 * @param {{round: number, seated: number, stage: string, final: boolean}} event
 * @param {Record<string, () => Slide[]>} panels
 */
function automatic({ round, seated, stage, final }, panels) {
  const bracket = panels.bracket();
  const standing = bracket.length ? bracket : panels.ranking();
  if (final) return [...standing, ...panels.cross_table()];
  if (stage === "waiting" && seated)
    return [...(round > 1 ? [...standing.slice(0, 1), ...panels.matches()] : []), ...panels.seating()];
  const seating = stage === "finishing" && seated > round ? panels.seating() : [];
  const leading = seating.length ? standing.slice(0, 2) : standing;
  return [...leading, ...panels.matches(), ...panels.cross_table(), ...seating];
}
