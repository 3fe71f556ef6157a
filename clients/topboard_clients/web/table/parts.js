// Small pieces that several of the table's screens use.

import {
  dealer,
  isVulnerable,
  northSouthScore,
  SEATS,
  seatName,
  seatText,
  signed,
  vulnerability,
} from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { joinNames } from "../lib/entrants.js";
import { t } from "../lib/language.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */

/** The heading that takes the focus when its screen comes up. @param {string} text */
export function title(text) {
  return h("h2", { tabindex: -1 }, text);
}

/** The board as it lies on the table, red where vulnerable. @param {number} board */
export function plate(board) {
  const mark = (/** @type {string} */ seat) =>
    h(
      "span",
      { class: `seat-${seat} ${isVulnerable(board, seat) ? "vulnerable" : ""}` },
      seat === dealer(board) && seatText(seat),
    );
  return h("span", { class: "plate", "aria-hidden": "true" }, SEATS.map(mark), h("b", null, board));
}

/** @param {number} board */
export function conditions(board) {
  const whole = (/** @type {string} */ text) => h("span", { class: "whole" }, text);
  const dealt = t("table.dealer", { seat: seatName(dealer(board)) });
  return h("span", null, whole(`${dealt} ·`), " ", whole(t(`bridge.vulnerable.${vulnerability(board)}`)));
}

/** @param {number} board @param {import("../lib/dom.js").Child} [beside] */
export function boardHeading(board, beside) {
  const words = h("div", null, title(t("board", { board })), h("p", { class: "muted" }, conditions(board)));
  return h("div", { class: "board-heading" }, plate(board), words, beside);
}

/** `E–W +50`, for the side that scores. @param {import("../lib/bridge.js").Outcome} outcome @param {number} board */
export function scoreText(outcome, board) {
  if (outcome.status !== "played") return "";
  if (outcome.ns_award || outcome.ew_award) return outcome.contract ? t("bridge.adjusted") : "";
  const score = outcome.score ?? northSouthScore(outcome, board);
  return score ? `${seatText(score > 0 ? "NS" : "EW")} ${signed(Math.abs(score))}` : "0";
}

/** How far a result has come. @param {import("./sittings.js").Entry} entry */
export function progressBadge({ progress, by }) {
  if (by === "director") return h("span", { class: "badge" }, t("table.by_director"));
  return h("span", { class: `badge ${progress === "accepted" ? "good" : "warn"}` }, t(`table.progress.${progress}`));
}

/** `Pair 7`. @param {Desk} desk @param {string} id */
export function numbered(desk, id) {
  return t(`table.entrant.${desk.event.form}`, { id });
}

/** A team's name, or the players'. @param {Desk} desk @param {string} id */
export function named(desk, id) {
  const entrant = desk.entrants[id];
  return desk.event.form === "teams" ? joinNames([entrant?.team ?? ""]) : playerNames(entrant?.players ?? []);
}

/** @param {(Api.Player | undefined)[]} players */
export function playerNames(players) {
  const called = players.map(
    (player) => player?.name || (player?.member ? t("table.member_numbered", { member: player.member }) : ""),
  );
  return joinNames(called.filter(Boolean));
}

/** Everyone at the table, with a direction or, for an individual, a seat. @param {Sitting} sitting */
export function seated({ ns, ew }) {
  return Object.entries({ NS: ns, EW: ew }).flatMap(([direction, side]) =>
    side.map((id, at) => ({ id, seat: side.length === 2 ? direction[at] : direction })),
  );
}
