// The server's places and notices, in the device's language.

import { refusalText, t } from "../shared/language.js";
import { en } from "../strings/en.js";

/** @param {{round: number, table: string, board: number}} slot */
export function slotText({ round, table, board }) {
  return t("desk.slot", { round, table, board });
}

/** An item of the page `director/attention`. @param {{code: string, message: string, details: any}} item */
export function itemText({ code, message, details }) {
  if (!(`attention.${code}` in en)) return refusalText({ code, reason: message, details });
  const cause = details.cause && refusalText({ code: details.cause, reason: message, details });
  return t(`attention.${code}`, { ...details, cause, slot: details.board ? slotText(details) : "" });
}
