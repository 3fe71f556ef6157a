// The four hands as they stand, around the trick on the table.

import { lastOf } from "../lib/arrays.js";
import { cardElement, directionOf, rankText, SEATS, seatName, seatText, strainElement } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @import { Play } from "./play_rules.js" */

/** @param {Play} play @param {string} side */
export function tricksWon(play, side) {
  return play.completed.filter(({ winner }) => directionOf(winner) === side).length;
}

/** @param {Play} play */
export function playTable(play) {
  const won = ["NS", "EW"].map((side) => h("div", null, `${seatText(side)} `, h("b", null, tricksWon(play, side))));
  return h(
    "div",
    { class: "deal" },
    h("div", { class: "won", role: "group", "aria-label": t("tricks") }, h("div", null, t("tricks")), won),
    SEATS.map((seat) => hand(play, seat)),
    trickOnTable(play),
  );
}

/** @param {Play} play @param {string} seat */
function hand({ hands, turn, legal }, seat) {
  const suits = [..."SHDC"].map((suit) => {
    const ranks = hands[seat].filter((card) => card[0] === suit).map((card) => h("span", null, rankText(card[1])));
    return h("div", null, strainElement(suit), h("span", { class: "cards" }, ranks.length ? ranks : "–"));
  });
  const current = seat === turn && legal.length > 0 && "true";
  return h(
    "div",
    { class: `hand at-${seat}`, role: "group", "aria-label": seatName(seat), "aria-current": current },
    suits,
  );
}

/** A finished trick stays until the next lead. @param {Play} play */
function trickOnTable({ trick, completed }) {
  const last = trick.length ? undefined : lastOf(completed);
  const shown = last?.trick ?? trick;
  const places = SEATS.map((seat) => {
    const card = shown.find((each) => each.seat === seat)?.card;
    if (!card) return h("span", { class: `at-${seat}`, "aria-hidden": true }, seatText(seat));
    const name = h("span", { class: "unseen" }, `${seatName(seat)} `);
    return h("span", { class: `at-${seat} played${seat === last?.winner ? " winner" : ""}` }, name, cardElement(card));
  });
  const label = t(last ? "play.last_trick" : "play.trick");
  return h("div", { class: `compass trick${last ? " finished" : ""}`, role: "group", "aria-label": label }, places);
}
