// The server's places, results and notices, in the device's language.

import { outcomeText, seatText, signed } from "../shared/bridge.js";
import { refusalText as forAnyone, t } from "../shared/language.js";
import { boardRange } from "../shared/seats.js";
import { scoreText } from "../shared/traveller.js";
import { en } from "../strings/en.js";

/** @param {{round: number, table: string, board: number}} slot */
export function slotText({ round, table, board }) {
  return t("desk.slot", { round, table, board });
}

/**
 * A table is told to call the director, who needs other words.
 * @param {{code?: string, reason?: string, details?: Record<string, string | number>}} refusal
 */
export function refusalText(refusal) {
  const key = `desk.refusal.${refusal.code}`;
  return key in en ? t(key, refusal.details) : forAnyone(refusal);
}

/** An item of the page `director/attention`. @param {{code: string, message: string, details: any}} item */
export function itemText({ code, message, details }) {
  if (!(`attention.${code}` in en)) return refusalText({ code, reason: message, details });
  const place = details.command?.board ? details.command : details;
  const cause = details.cause && refusalText({ code: details.cause, reason: message, details: place });
  return t(`attention.${code}`, { ...details, cause, slot: place.board ? `${slotText(place)}:` : "" });
}

/** North-South's score, or each side's award. @param {any} outcome */
export function scoreWords(outcome) {
  if ((outcome.status ?? "played") !== "played") return "";
  if (!outcome.ns_award && !outcome.ew_award) return typeof outcome.score === "number" ? signed(outcome.score) : "";
  const sides = ["NS", "EW"].map((side) => `${seatText(side)} ${scoreText({ ...outcome, status: "played" }, side)}`);
  return sides.join(" / ");
}

/** `4♠X N −1 (−100)`. A playing director is given no outcome for a board still to be played. @param {any} outcome */
export function outcomeWords(outcome) {
  if (!outcome) return t("desk.hidden");
  const score = scoreWords(outcome);
  return score ? `${outcomeText(outcome)} (${score})` : outcomeText(outcome);
}

/** With who played it. @param {{ns: string[], ew: string[], outcome: any} | null} result */
export function resultWords(result) {
  if (!result) return "–";
  return `${t("desk.sides", { ns: result.ns.join("+"), ew: result.ew.join("+") })}: ${outcomeWords(result.outcome)}`;
}

/** `1 – 2 (4–6)`. @param {{ns: string[], ew: string[], boards: number[]}[]} sittings of one table and round */
export function seatedWords(sittings) {
  const side = (/** @type {string[]} */ ids) => ids.join("+") || t("desk.sit_out");
  const one = (/** @type {(typeof sittings)[number]} */ { ns, ew, boards }) =>
    `${side(ns)} – ${side(ew)}${ns.length && ew.length ? ` (${boardRange(boards)})` : ""}`;
  return sittings.map(one).join("; ") || "–";
}
