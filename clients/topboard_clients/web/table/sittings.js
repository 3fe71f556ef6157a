// The table as this device knows it: the server's last page, with what the device has sent since laid over it.

import { isUndecided } from "../lib/outbox.js";
import { ownResult } from "../lib/own_results.js";

/** @typedef {import("../lib/outbox.js").Sent} Sent */
/** @typedef {import("../lib/outbox.js").Outbox} Outbox */
/** @typedef {Omit<Api.TableBoard, "outcome" | "status"> & {outcome?: import("../lib/bridge.js").Outcome, status?: string, progress?: Sent["status"]}} Entry */
/** @typedef {Omit<Api.TableSitting, "boards"> & {boards: Entry[]}} Sitting with no boards for a sit-out */

/** @param {Entry} entry */
export function isEntered({ status }) {
  return status !== undefined && status !== "deleted";
}

/** Whether the board still wants a result from the table. @param {Entry} entry */
export function isOwed(entry) {
  return !isEntered(entry) || entry.status === "late_play";
}

/** Tells a sitting from any other, and from one that has replaced it. @param {Sitting} sitting */
export function keyOf({ round, segment, ns, ew }) {
  return JSON.stringify([round, segment, ns, ew]);
}

/** @param {Api.TablePage} page @param {Outbox} outbox @returns {Sitting[]} */
export function overlaid({ table, sittings }, outbox) {
  const finishes = outbox.ofType("finish_round").filter(({ status }) => status !== "refused");
  const submitted = outbox.ofType("submit_result");
  const lineUps = outbox.ofType("set_line_up").filter(isUndecided);
  return sittings.map((sitting) => {
    const { round, segment } = sitting;
    const putAway = new Set(finishes.flatMap(({ command }) => (command.round === round ? command.boards : [])));
    const finished =
      sitting.finished || (sitting.boards.length > 0 && sitting.boards.every(({ board }) => putAway.has(board)));
    const results = submitted.filter((each) => each.command.round === round && fits(each, sitting));
    const boards = sitting.boards
      .map((known) => entryOf(known, ownResult(results, { round, table, board: known.board }, known.version)))
      .map((entry) => (finished ? { ...entry, outcome: undefined, traveller: false } : entry));
    const line_ups = { ...sitting.line_ups };
    for (const { command } of lineUps) {
      if (command.round === round && command.segment === segment) line_ups[command.team] = command.players ?? [];
    }
    return { ...sitting, boards, finished, line_ups };
  });
}

/** @param {import("../lib/own_results.js").SentResult} sent @param {Sitting} sitting */
function fits({ command, status }, sitting) {
  if (status === "accepted") return command.draw === sitting.draw; // only until the page catches up with its verdict
  return keyOf({ ...sitting, ns: command.ns ?? [], ew: command.ew ?? [] }) === keyOf(sitting);
}

/** @param {Api.TableBoard} known @param {import("../lib/own_results.js").SentResult} [own] @returns {Entry} */
function entryOf(known, own) {
  if (!own) return { ...known, progress: "accepted" };
  const { board, id: version, outcome } = own.command;
  return { board, version, outcome, status: outcome.status, by: "table", progress: own.status };
}

/** @param {Record<string, Api.TableEntrant>} entrants @param {Outbox} outbox */
export function renamed(entrants, outbox) {
  const named = { ...entrants };
  for (const { command } of outbox.ofType("give_names").filter(isUndecided)) {
    named[command.entrant] = { ...named[command.entrant], players: command.players };
  }
  return named;
}

/**
 * The sitting now at the table, if any. Nobody is there to finish a sit-out, or a round scored on paper.
 * @param {Sitting[]} sittings
 * @param {number} sitOutsOver the last round whose sit-outs are past
 */
export function currentOf(sittings, sitOutsOver) {
  return sittings.find((sitting, at) => {
    if (sitting.finished) return false;
    if (!sitting.boards.length) return sitting.round > sitOutsOver;
    return at === sittings.length - 1 || sitting.boards.some((entry) => !isEntered(entry) || entry.outcome);
  });
}
