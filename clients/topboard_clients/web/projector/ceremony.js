// The prize ceremony: the latest prize large, and the few before it below.

import { h } from "../lib/dom.js";
import { joinNames, scoreText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { prizeList, prizeText, prizeTitle } from "../lib/prizes.js";
import { billedAs } from "./names.js";
import { poster } from "./posters.js";
import { chunks, widthOf } from "./sheets.js";

const MOST_ON_SCREEN = 8; // of those who share a prize; more take turns
const ROOM_FOR_EARLIER = 3; // winners
const NAMES = { height: 0.42, largest: 11, oneLine: 6 }; // a share of the screen, and type sizes in units

/** @typedef {import("./sheets.js").Box} Box */

/** @param {Api.Pages} pages @param {Api.PrizeAward[]} awards the latest first @param {Box} box */
export function ceremonySlides(pages, [latest, ...earlier], box) {
  if (!latest) return [poster("prizes", () => h("h2", { class: "opening" }, t("ceremony.title")))];
  const [{ list, field, place }] = latest.prizes;
  const screens = Math.ceil(latest.winners.length / MOST_ON_SCREEN);
  return chunks(latest.winners, Math.ceil(latest.winners.length / screens)).map((winners, at) => ({
    key: `prize ${list} ${field} ${place} ${prizeText(latest)} ${at}`,
    draw: () =>
      h(
        "div",
        { class: "ceremony" },
        poster("", () => revealed(pages, latest, winners, box)).draw(),
        winners.length <= ROOM_FOR_EARLIER && !at && earlier.map((award) => earlierLine(pages, award)),
      ),
  }));
}

/** @param {Api.Pages} pages @param {Api.PrizeAward} award @param {Api.StandingsRow[]} winners @param {Box} box */
function revealed(pages, award, winners, box) {
  const names = winners.map((row) => called(pages, row));
  const height = box.height * (winners.length > ROOM_FOR_EARLIER ? 1.5 : 1) * NAMES.height;
  const scored = !pages.event.knockout && new Set(award.prizes.map(prizeList)).size === 1;
  const details = [scored && scoreText(winners[0]), award.by_lot && t("prizes.by_lot")];
  return [
    h("h2", sized([titleOf(award)], 6, 12 * box.unit, box), titleOf(award)),
    h(
      "div",
      { class: "names", ...sized(names, NAMES.largest, height, box) },
      names.map((name) => h("p", null, h("bdi", null, name))),
    ),
    h("p", { class: "takes", ...sized([prizeText(award)], 7, 11 * box.unit, box) }, h("bdi", null, prizeText(award))),
    h("p", { class: "muted" }, details.filter(Boolean).join(" · ")),
  ];
}

/**
 * The largest type at which the texts fit. Each keeps to one line, unless that would make it hard to read.
 * @param {string[]} texts @param {number} largest in units @param {number} height in pixels @param {Box} box
 */
function sized(texts, largest, height, { width, unit }) {
  const widths = texts.map((text) => widthOf(text) * 1.1);
  const lines = (/** @type {number} */ size) => widths.reduce((sum, em) => sum + Math.ceil((em * size) / width), 0);
  let size = Math.min(largest * unit, Math.max(NAMES.oneLine * unit, (width - 1) / Math.max(...widths)));
  while (size > unit && lines(size) * size * 1.25 > height) size *= 0.95;
  return { style: { "font-size": `${size}px` } };
}

/** @param {Api.Pages} pages @param {Api.PrizeAward} award */
function earlierLine(pages, award) {
  const names = award.winners.map((row) => called(pages, row));
  return h(
    "div",
    { class: "line odd" },
    h("span", null, titleOf(award)),
    h("span", { class: "name" }, joinNames(names, "; ")),
    h("bdi", null, prizeText(award)),
  );
}

/** @param {Api.PrizeAward} award */
function titleOf(award) {
  return `${prizeList(award.prizes[0])} · ${prizeTitle(award)}`;
}

/** By the names in the award, which are those who played in its list. @param {Api.Pages} pages @param {Api.StandingsRow} row */
function called(pages, row) {
  return billedAs({ ...pages, names: { [row.id]: row } }, row.id);
}
