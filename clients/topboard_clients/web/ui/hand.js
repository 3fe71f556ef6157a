// A deal's diagram, with double-dummy tricks and par where they are known. Its styles are in boards.css.

import {
  isVulnerable,
  outcomeElement,
  rankText,
  SEATS,
  STRAINS,
  seatName,
  seatText,
  signed,
  strainElement,
} from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @param {Api.DealView} deal */
export function handDiagram(deal) {
  const hands = SEATS.map((seat) =>
    h(
      "div",
      { class: `hand at-${seat}`, role: "group", "aria-label": seatName(seat) },
      deal.hands[seat].split(".").map((cards, suit) => {
        const ranks = [...cards].map((rank) => h("span", null, rankText(rank)));
        return h("div", null, strainElement("SHDC"[suit]), h("span", { class: "cards" }, cards ? ranks : "–"));
      }),
    ),
  );
  const compass = SEATS.map((seat) =>
    h("span", { class: `at-${seat} ${isVulnerable(deal.board, seat) ? "vulnerable" : ""}` }, seatText(seat)),
  );
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "muted" },
      `${t("deal.dealer", { seat: seatName(deal.dealer) })} · `,
      t(`bridge.vulnerable.${deal.vulnerable}`),
    ),
    h("div", { class: "deal" }, hands, h("div", { class: "compass", "aria-hidden": true }, compass)),
    deal.analysis && analysis(deal.analysis),
  );
}

/** @param {Api.Analysis} found */
function analysis({ tricks, par, par_contracts }) {
  const rows = ["N", "S", "E", "W"].map((seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, seatText(seat)),
      STRAINS.map((strain) => h("td", { class: tricks[seat][strain] > 6 ? "makes" : "muted" }, tricks[seat][strain])),
    ),
  );
  const strains = STRAINS.map((strain) => h("th", null, strainElement(strain)));
  return [
    h(
      "table",
      { class: "double-dummy" },
      h("caption", null, t("deal.double_dummy")),
      h("thead", null, h("tr", null, h("td"), strains)),
      h("tbody", null, rows),
    ),
    h("p", { class: "row" }, h("b", null, t("deal.par", { score: signed(par) })), par_contracts.map(outcomeElement)),
  ];
}
