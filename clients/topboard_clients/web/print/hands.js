// The hand record and the curtain cards. The server gives a playing director only the boards that they have played.

import { findLast } from "../lib/arrays.js";
import {
  contractElement,
  directionOf,
  isVulnerable,
  parseContract,
  rankText,
  resultText,
  SEATS,
  STRAINS,
  seatName,
  seatText,
  signed,
  strainElement,
} from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { groupsOf } from "../lib/groups.js";
import { t } from "../lib/language.js";
import { aboutBoards } from "../ui/fingerprint.js";
import { note, warnings } from "../ui/layout.js";
import { eventLine } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {{session: number | null, deals: Api.DealView[], fingerprints: Api.SessionFingerprint[]}} Part */

const BOARDS_ON_A_SIDE = 18;
const CURTAIN_BOARDS_ON_A_SIDE = 4;
const MOST_PAR_CONTRACTS = 3;
const LONG_SUIT = 8; // characters; more need smaller type

/** @type {Sheet} */
export function handRecord(source) {
  return inSides(source, BOARDS_ON_A_SIDE, ({ session, deals, fingerprints }) => [
    h("header", null, h("h1", null, t("print.hands")), eventLine(source.pages.event, session)),
    h("div", { class: "hand-record" }, deals.map(diagram)),
    h(
      "footer",
      null,
      h("p", null, t("print.hands.points"), deals.some(({ analysis }) => analysis) && ` ${t("print.hands.makes")}`),
      fingerprintLines(fingerprints, deals),
    ),
  ]);
}

/** @type {Sheet} */
export function curtainCards(source) {
  return inSides(source, CURTAIN_BOARDS_ON_A_SIDE, ({ session, deals }) => {
    const curtain = (/** @type {Api.DealView} */ deal, /** @type {string} */ seat) =>
      h(
        "article",
        { "aria-label": `${t("board", deal)} · ${seatName(seat)}` },
        h("h2", null, t("board", deal), h("span", null, seatName(seat))),
        conditions(deal),
        hand(deal, seat),
        h("small", null, eventLine(source.pages.event, session)),
      );
    const cards = deals.flatMap((deal) => SEATS.map((seat) => curtain(deal, seat)));
    return h("div", { class: "cut-out curtains" }, cards);
  });
}

/** Each session starts a new side. @param {import("./main.js").Source} source @param {number} boards @param {(part: Part) => Child} side */
async function inSides({ api, pages, session: chosen, several }, boards, side) {
  const { deals: all } = await api.ask("deals");
  const known = new Set([1, ...[...pages.event.sessions, ...all].map(({ session }) => session)]);
  const sessions = chosen ? [chosen] : [...known].sort((a, b) => a - b);
  /** @type {Part[]} */
  const parts = [];
  let hidden = 0;
  for (const session of sessions) {
    const { stored, fingerprints } = await api.ask("dealing", { session });
    const own = all.filter((deal) => deal.session === session);
    hidden += stored.length - own.length;
    for (let at = 0; at < own.length; at += boards)
      parts.push({
        session: several || known.size > 1 ? session : null,
        deals: own.slice(at, at + boards),
        fingerprints,
      });
  }
  return () => [
    warnings(hidden > 0 ? [t("print.hands.hidden", { count: hidden })] : []),
    !parts.length && !hidden && note(t("print.hands.none")),
    parts.map((part) => h("section", { class: "own-page deals" }, side(part))),
  ];
}

/** The latest that holds for these boards, and any change since an earlier one. @param {Api.SessionFingerprint[]} all @param {Api.DealView[]} deals */
function fingerprintLines(all, deals) {
  const boards = deals.map(({ board }) => board);
  const changed = boards.filter((board) => all.some((each) => each.changed.includes(board)));
  const made = findLast(all, (each) => !each.changed.length && boards.some((board) => each.boards.includes(board)));
  const remarks = [changed.length && aboutBoards("print.hands.changed", changed), made?.late && t("fingerprint.late")];
  return [
    made && h("p", null, aboutBoards("print.hands.fingerprint", made.boards), " ", h("code", null, made.fingerprint)),
    h("p", null, h("b", null, remarks.filter(Boolean).join(" "))),
  ];
}

/** @param {Api.DealView} deal */
function diagram(deal) {
  const compass = SEATS.map((seat) =>
    h("span", { class: `at-${seat} ${isVulnerable(deal.board, seat) ? "vul" : ""}` }, seatText(seat)),
  );
  const points = SEATS.map((seat) => h("span", { class: `at-${seat}` }, highCardPoints(deal.hands[seat])));
  return h(
    "article",
    { "aria-label": t("board", deal) },
    h("div", { class: "about" }, h("h2", null, deal.board), conditions(deal)),
    SEATS.map((seat) => hand(deal, seat)),
    h("div", { class: "cross seats", "aria-hidden": true }, compass),
    h("div", { class: "cross points", role: "group", "aria-label": t("print.hands.hcp") }, points),
    deal.analysis && [par(deal.analysis), makeable(deal.analysis)],
  );
}

/** @param {Api.DealView} deal */
function conditions({ dealer, vulnerable }) {
  return [
    h("p", null, t("deal.dealer", { seat: seatName(dealer) })),
    h("p", null, t(`bridge.vulnerable.${vulnerable}`)),
  ];
}

/** @param {Api.DealView} deal @param {string} seat */
function hand({ hands }, seat) {
  const suits = hands[seat].split(".").map((cards, suit) => {
    const ranks = [...cards].map(rankText);
    const shrink = Math.min(1, LONG_SUIT / ranks.join("").length);
    const held = cards ? ranks.map((rank) => h("span", null, rank)) : "–";
    return h(
      "div",
      null,
      strainElement("SHDC"[suit]),
      h("span", { class: "held", style: { "--shrink": `${shrink}` } }, held),
    );
  });
  return h("div", { class: `holding at-${seat}`, role: "group", "aria-label": seatName(seat) }, suits);
}

/** Four for an ace, down to one for a jack. @param {string} hand */
function highCardPoints(hand) {
  return [...hand].reduce((sum, rank) => sum + "JQKA".indexOf(rank) + 1, 0);
}

/** The highest level that each seat can make in each strain. @param {Api.Analysis} analysis */
function makeable({ tricks }) {
  const level = (/** @type {number} */ taken) => h("td", null, taken > 6 ? taken - 6 : "–");
  const line = (/** @type {string} */ seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, seatText(seat)),
      STRAINS.map((strain) => level(tricks[seat][strain])),
    );
  const strains = STRAINS.map((strain) => h("th", { scope: "col" }, strainElement(strain)));
  return h(
    "table",
    { class: "double-dummy" },
    h("thead", null, h("tr", null, h("td"), strains)),
    h("tbody", null, [..."NSEW"].map(line)),
  );
}

/** A contract that both partners can declare is named once. @param {Api.Analysis} analysis */
function par({ par: score, par_contracts }) {
  const alike = groupsOf(par_contracts, (each) => `${each.contract} ${directionOf(each.declarer)} ${each.tricks}`);
  const line = (/** @type {Api.ParContract[]} */ [{ contract, declarer, tricks }, partner], /** @type {number} */ at) =>
    h(
      "p",
      null,
      contractElement(contract),
      ` ${seatText(partner ? directionOf(declarer) : declarer)} ${resultText(parseContract(contract)?.level ?? 0, tricks)}`,
      at === MOST_PAR_CONTRACTS - 1 && alike.length > MOST_PAR_CONTRACTS && " …",
    );
  return h(
    "div",
    { class: "par" },
    h("b", null, t("deal.par", { score: signed(score) })),
    alike.slice(0, MOST_PAR_CONTRACTS).map(line),
  );
}
