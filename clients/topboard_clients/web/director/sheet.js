// The lines on which results are entered: one table's boards in a round, or one board at every table.

import { ownResult } from "../lib/own_results.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("../lib/bridge.js").Outcome} Outcome
 * @typedef {Omit<Api.SheetRow, "outcome"> & {outcome: Outcome | null, sending?: string}} Line `sending` is the status of this device's own entry
 */

/** @param {Api.SlotView} slot */
export function slotKey({ round, table, board }) {
  return `${round}/${table}/${board}`;
}

/** The server's lines, with what this device has entered since. @param {Desk} desk @param {Api.SheetRow[]} lines @returns {Line[]} */
export function withOwnEntries(desk, lines) {
  const results = desk.connection.outbox.ofType("submit_result");
  return lines.map((line) => {
    const own = ownResult(results, line, line.version);
    if (!own) return line;
    const { id: version, outcome } = own.command;
    return { ...line, version, outcome, hidden: false, due: outcome.status === "deleted", sending: own.status };
  });
}

/** One line as it now stands, or null after saying why there is none. @param {Desk} desk @param {Api.SlotView} slot */
export async function askLine(desk, { round, table, board }) {
  const answer = await desk.ask("sheet", { round, table, board });
  return answer && (withOwnEntries(desk, answer.lines)[0] ?? { round, table, board, version: null, ns: [], ew: [] });
}

/** Whether a line comes from the kept seating, which tells that there is a result but not what it is. @param {Line} line */
export function lacksOutcome({ version, outcome, hidden }) {
  return Boolean(version && !outcome && !hidden);
}

/** The command that puts an outcome in place of the one seen on a line. @param {Line} line @param {Outcome} outcome @returns {Api.NewCommand} */
export function entryFor({ round, table, board, version, draw }, outcome) {
  return { type: "submit_result", round, table, board, draw, outcome, replaces: version };
}
