// The server's places, results and notices, in the device's language.

import { outcomeText, seatText, signed } from "../lib/bridge.js";
import { refusalText as forAnyone, hasString, t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { scoreText } from "../ui/traveller.js";
import { translated } from "./messages.js";

/** @import { Outcome } from "../lib/bridge.js" */

/** @param {Api.SlotView} slot */
export function slotText({ round, table, board }) {
  return t("desk.slot", { round, table, board });
}

/**
 * A table is told to call the director, who needs other words.
 * @param {import("../lib/language.js").Refusal} refusal
 */
export function refusalText(refusal) {
  const key = `desk.refusal.${refusal.code}`;
  return hasString(key) ? t(key, refusal.details) : forAnyone(refusal, translated);
}

/** What a file's reader has assumed or left out. @param {string[]} notes */
export function noteTexts(notes) {
  return notes.map((text) => translated(text) ?? text);
}

/** @param {Api.AttentionItem} item */
export function itemText({ code, message, details }) {
  if (!hasString(`attention.${code}`)) return refusalText({ code, reason: message, details });
  const about = /** @type {Api.AttentionDetails & Api.SlotView} */ (details);
  const place = resultIn(about) ?? about;
  const cause = about.cause && refusalText({ code: about.cause, reason: message, details: place });
  const [before, after] = [about.before, about.after].map((outcome) => outcomeWords(outcome ?? null));
  const sender = about.table ? t("table", about) : t("offered.director");
  return t(`attention.${code}`, {
    ...details,
    cause,
    before,
    after,
    sender,
    tables: about.tables?.join(", "),
    slot: place.board ? `${slotText(place)}:` : "",
  });
}

/** The result that an item is about, if it is held or refused. @param {Api.AttentionDetails} details */
export function resultIn({ command }) {
  return command?.type === "submit_result" ? command : undefined;
}

/** North-South's score, or each side's award. @param {Outcome} outcome */
export function scoreWords(outcome) {
  if ((outcome.status ?? "played") !== "played") return "";
  if (!outcome.ns_award && !outcome.ew_award) return typeof outcome.score === "number" ? signed(outcome.score) : "";
  const sides = ["NS", "EW"].map((side) => `${seatText(side)} ${scoreText({ ...outcome, status: "played" }, side)}`);
  return sides.join(" / ");
}

/** `4♠X N −1 (−100)`. A playing director is given no outcome for a board still to be played. @param {Outcome | null} outcome */
export function outcomeWords(outcome) {
  if (!outcome) return t("desk.hidden");
  const score = scoreWords(outcome);
  return score ? `${outcomeText(outcome)} (${score})` : outcomeText(outcome);
}

/** With who played it. @param {{ns: string[], ew: string[], outcome: Outcome | null} | null} result */
export function resultWords(result) {
  if (!result) return "–";
  const { ns, ew, outcome } = result;
  const words = [outcomeWords(outcome), ...(outcome ? markings(outcome) : []), outcome?.note];
  return `${t("desk.sides", { ns: ns.join("+"), ew: ew.join("+") })}: ${words.filter(Boolean).join(" · ")}`;
}

/** A fouled board's group, and a wrong marking. @param {Outcome} outcome */
export function markings({ group, vulnerable }) {
  return [group && t("results.group", { group }), vulnerable && t(`bridge.vulnerable.${vulnerable}`)];
}

/** `1 – 2 (4–6)`. @param {{ns: string[], ew: string[], boards: number[]}[]} sittings of one table and round */
export function seatedWords(sittings) {
  const side = (/** @type {string[]} */ ids) => ids.join("+") || t("desk.sit_out");
  const one = (/** @type {(typeof sittings)[number]} */ { ns, ew, boards }) =>
    `${side(ns)} – ${side(ew)}${ns.length && ew.length ? ` (${boardRange(boards)})` : ""}`;
  return sittings.map(one).join("; ") || "–";
}

/** An item's mend, which gets an id of its own when it is sent. @param {Api.Command} mend @returns {Api.NewCommand} */
export function mendOf({ id: _id, ...command }) {
  return command;
}

/** @param {Api.Command} mend */
export function mendText(mend) {
  if (mend.type === "submit_result") return scoreWords(mend.outcome);
  if (mend.type !== "record_sitting") return "";
  return t("mend.record_sitting", { ...mend, ns: mend.ns?.join("+") || "–", ew: mend.ew?.join("+") || "–" });
}
