// Which session a sheet is printed for.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { BEFORE_PLAY, DEAL_SHEETS } from "./parts.js";

const ALL = "all";
const BY_SESSION = [...BEFORE_PLAY, ...DEAL_SHEETS, "ranking", "travellers", "scorecards"];

/** The sessions to choose from; none where there is no choice. @param {string} sheet @param {Api.SectionCards[]} sections */
export function sessionsFor(sheet, sections) {
  const sessions = [...new Set(sections.map(({ session }) => session))].sort((a, b) => a - b);
  return BY_SESSION.includes(sheet) && sessions.length > 1 ? sessions : [];
}

/**
 * Null stands for the whole event.
 * @param {string} sheet
 * @param {Api.SectionCards[]} sections
 * @param {string | null} wanted as the address has it
 * @param {number} round the one in play, or about to be played
 */
export function chosenSession(sheet, sections, wanted, round) {
  const sessions = sessionsFor(sheet, sections);
  if (sessions.includes(Number(wanted))) return Number(wanted);
  if (!sessions.length || wanted === ALL || !BEFORE_PLAY.includes(sheet)) return null;
  return sections.find((section) => roundsOf([section]).has(round))?.session ?? null;
}

/** @param {Api.SectionCards[]} sections */
export function roundsOf(sections) {
  return new Set(sections.flatMap(({ tables }) => tables.flatMap(({ rounds }) => rounds.map(({ round }) => round))));
}

/** @param {number[]} sessions @param {number | null} chosen @param {(event: Event) => unknown} onchange */
export function sessionMenu(sessions, chosen, onchange) {
  return h(
    "select",
    { name: "session", value: chosen ?? ALL, onchange, "aria-label": t("print.session") },
    h("option", { value: ALL }, t("print.all_sessions")),
    sessions.map((session) => h("option", { value: session }, t("session", { session }))),
  );
}
