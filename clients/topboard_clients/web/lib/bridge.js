// Boards, contracts and scores, so that a table needs no server to show them.

import { h } from "./dom.js";
import { t } from "./language.js";

/** @typedef {Api.Loose<Api.Outcome>} Outcome from the server, or as it is being entered */

export const SEATS = ["N", "E", "S", "W"];
export const STRAINS = ["C", "D", "H", "S", "NT"];
export const RANKS = [..."AKQJT98765432"];
export const PASSED_OUT = "PASS";

/** @type {Record<string, string>} U+FE0E keeps phones from drawing them as emoji */
const SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/** Law 2. @param {number} board */
export function dealer(board) {
  return SEATS[(board - 1) % 4];
}

/** Law 2: `None`, `NS`, `EW` or `All`. @param {number} board */
export function vulnerability(board) {
  return ["None", "NS", "EW", "All"][(Math.floor((board - 1) / 4) + board - 1) % 4];
}

/** @param {string} seat */
export function directionOf(seat) {
  return "NS".includes(seat) ? "NS" : "EW";
}

/** @param {number} board @param {string} seat */
export function isVulnerable(board, seat) {
  return ["All", directionOf(seat)].includes(vulnerability(board));
}

/** The parts of a contract in standard notation; null for a pass-out. @param {string | null | undefined} text */
export function parseContract(text) {
  const found = /^([1-7])(NT|[CDHS])(X{0,2})$/.exec(text ?? "");
  return found && { level: Number(found[1]), strain: found[2], doubles: found[3].length };
}

/** North-South's score for a contract (Law 77). @param {Outcome} outcome @param {number} board */
export function northSouthScore({ contract, declarer, tricks }, board) {
  const bid = parseContract(contract);
  if (!bid || !declarer) return 0;
  const vulnerable = isVulnerable(board, declarer);
  const over = (tricks ?? 0) - 6 - bid.level;
  const score = over >= 0 ? made(bid, over, vulnerable) : -penalty(bid.doubles, -over, vulnerable);
  return directionOf(declarer) === "NS" ? score : -score;
}

/** @param {{level: number, strain: string, doubles: number}} bid @param {number} over @param {boolean} vulnerable */
function made({ level, strain, doubles }, over, vulnerable) {
  const perTrick = strain === "C" || strain === "D" ? 20 : 30;
  const belowLine = (perTrick * level + (strain === "NT" ? 10 : 0)) << doubles;
  const game = belowLine < 100 ? 50 : vulnerable ? 500 : 300;
  const slam = Math.max(level - 5, 0) * (vulnerable ? 750 : 500);
  const perOvertrick = doubles ? doubles * (vulnerable ? 200 : 100) : perTrick;
  return belowLine + game + slam + 50 * doubles + over * perOvertrick;
}

/** @param {number} doubles @param {number} down @param {boolean} vulnerable */
function penalty(doubles, down, vulnerable) {
  if (!doubles) return down * (vulnerable ? 100 : 50);
  return doubles * (vulnerable ? 300 * down - 100 : Math.max(200 * down - 100, 300 * down - 400));
}

/** `N`, `E`, `S`, `W`, `NS` or `EW` in the device's language. @param {string} seat */
export function seatText(seat) {
  return t(`bridge.short.${seat}`);
}

/** @param {string} seat */
export function seatName(seat) {
  return t(`bridge.seat.${seat}`);
}

/** `+2`, `−1` or `0`, with a true minus sign. @param {number} value */
export function signed(value) {
  return value > 0 ? `+${value}` : String(value).replace("-", "−");
}

/** `=`, `+1` or `−2`. @param {number} level @param {number} tricks */
export function resultText(level, tricks) {
  return tricks === level + 6 ? "=" : signed(tricks - level - 6);
}

/** @param {string} rank */
export function rankText(rank) {
  return rank === "T" ? "10" : "AKQJ".includes(rank) ? t(`bridge.rank.${rank}`) : rank;
}

/** A suit's symbol, or NT. @param {string} strain */
export function strainElement(strain) {
  const named = { role: "img", "aria-label": t(`bridge.strain.${strain}`) };
  if (strain === "NT") return h("span", named, "NT");
  return h("span", { ...named, class: "DH".includes(strain) ? "suit red-suit" : "suit" }, SIGNS[strain]);
}

/** @param {string} contract */
export function contractElement(contract) {
  const bid = parseContract(contract);
  if (!bid) return h("span", { class: "contract" }, t("bridge.passed_out"));
  return h("span", { class: "contract" }, bid.level, strainElement(bid.strain), "X".repeat(bid.doubles));
}

/** @param {string} card suit then rank */
export function cardElement(card) {
  return h("span", { class: "contract" }, strainElement(card[0]), rankText(card[1]));
}

/** `4♠X N +1`, or words for a board with no contract. @param {Outcome} outcome */
export function outcomeElement(outcome) {
  const words = inWords(outcome);
  return h("span", { class: "contract" }, words ?? [contractElement(outcome.contract ?? ""), playText(outcome)]);
}

/** As `outcomeElement`, in plain text. @param {Outcome} outcome */
export function outcomeText(outcome) {
  return (outcomeElement(outcome).textContent ?? "").replaceAll("\ufe0e", "");
}

/** @param {Outcome} outcome */
function inWords({ status = "played", contract, ns_award, ew_award }) {
  if (status !== "played") return t(`bridge.status.${status}`);
  if (contract) return null;
  return t(ns_award || ew_award ? "bridge.adjusted" : "bridge.score_only");
}

/** @param {Outcome} outcome */
function playText({ contract, declarer, tricks }) {
  const bid = parseContract(contract);
  if (!bid || !declarer) return "";
  return ` ${seatText(declarer)}${typeof tricks === "number" ? ` ${resultText(bid.level, tricks)}` : ""}`;
}
