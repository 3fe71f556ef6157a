// Where the result box stands: which sheet is open, and on which of its boards.

import { lastOf } from "../lib/arrays.js";
import { slotKey, withOwnEntries } from "./sheet.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 * @typedef {Record<string, string | number>} Which a round and a table, or a session and a board
 */

/** @type {Which | null} the sheet that is open; the browser keeps it over a reload */
let which = history.state?.sheet ?? null;
/** The slot that the box stands on; null for the first that is due. @type {string | null} */
let cursor = null;
/** Past the last missing board, so that one entry too many cannot overwrite a result. */
let atEnd = false;

/** @param {Which | null} sheet @param {string | null} [slot] */
export function standAt(sheet, slot = null) {
  [which, cursor, atEnd] = [sheet, slot, false];
}

/** Every sheet of one kind, in the order of entry. @param {Api.TableProgress} progress @returns {Which[]} */
export function sheets(progress, byBoard = which !== null && "board" in which) {
  if (byBoard) return progress.boards.map(([session, board]) => ({ session, board }));
  return progress.rounds.flatMap(({ round, due }) =>
    progress.tables.flatMap((table, /** @type {number} */ at) => (due[at] ? { round, table } : [])),
  );
}

/** @param {Which} sheet @param {object} other a line or a sheet */
function holds(sheet, other) {
  return Object.keys(sheet).every((name) => sheet[name] === Reflect.get(other, name));
}

/** The server's own answer if it is at hand, and otherwise what the kept seating says. @param {Desk} desk @param {Which} sheet */
function linesOf(desk, sheet) {
  const kept = () => desk.wholeSeating.lines?.filter((line) => holds(sheet, line));
  const lines = desk.query("sheet", sheet)?.lines ?? kept();
  return lines && withOwnEntries(desk, lines);
}

/** The first missing board after this sheet, or else before it. @param {Desk} desk @param {Which[]} all @param {number} index */
function nextMissing(desk, all, index) {
  const due = withOwnEntries(desk, desk.wholeSeating.lines?.filter((line) => line.due) ?? []).filter(
    (line) => line.due,
  );
  const { rounds = [], tables = [] } = desk.query("progress") ?? {}; // which is fresher
  const owed = due.filter(
    (line) => rounds.find(({ round }) => round === line.round)?.missing[tables.indexOf(line.table)],
  );
  const others = [...all.slice(index + 1), ...all.slice(0, Math.max(0, index))];
  return others.find((sheet) => owed.some((line) => holds(sheet, line)));
}

/** @param {Api.TableProgress} progress @returns {Which | undefined} */
function firstDue({ rounds, tables }) {
  const open = rounds.find(({ missing }) => missing.some(Boolean));
  return open && { round: open.round, table: tables[open.missing.findIndex(Boolean)] };
}

/** Read afresh for each key, since a quick typist is ahead of the drawing. @param {Desk} desk */
export function position(desk, typing = false) {
  const progress = desk.query("progress");
  const all = progress ? sheets(progress) : [];
  if (progress && !all.some((each) => which && holds(which, each))) {
    if (!which || !desk.query("sheet", which)?.lines.length) standAt(firstDue(progress) ?? lastOf(all) ?? null);
  }
  const at = () => all.findIndex((each) => which && holds(which, each));
  const drawn = atEnd && nextMissing(desk, all, at()); // the next round has come
  if (drawn) standAt(drawn);
  if (which && JSON.stringify(history.state?.sheet) !== JSON.stringify(which))
    history.replaceState({ sheet: which }, "");
  const index = at();
  const [before, after] = [all[index - 1], index < 0 ? undefined : all[index + 1]];
  if (after) desk.query("sheet", after); // at hand by the time that it is reached
  const lines = which ? linesOf(desk, which) : undefined;
  const line = atEnd
    ? undefined
    : (lines?.find((each) => slotKey(each) === cursor) ?? lines?.find((each) => each.due) ?? lines?.[0]);
  // The kept seating may be a moment behind, and the box must not settle on a board that another has just entered.
  const settled = typing || !desk.connection.online || (which && desk.query("sheet", which));
  if (line && settled) cursor = slotKey(line);
  return { progress, which, cursor: line ? slotKey(line) : cursor, atEnd, lines, line, before, after, all, index };
}

/** One line up or down, whatever it holds. @param {Desk} desk @param {1 | -1} step */
export function move(desk, step) {
  const { lines = [], line, before, after } = position(desk);
  const next = lines[(line ? lines.indexOf(line) : lines.length) + step];
  const sheet = step > 0 ? after : before;
  if (next) standAt(which, slotKey(next));
  else if (sheet) standAt(sheet);
}

/** @param {Desk} desk @param {Line} from */
export function moveToMissing(desk, from) {
  const { lines = [], all, index } = position(desk);
  const later = lines.slice(lines.findIndex((each) => slotKey(each) === slotKey(from)) + 1).find((each) => each.due);
  const sheet = later ? which : nextMissing(desk, all, index);
  const left = later ?? (sheet ? undefined : lines.find((each) => each.due && slotKey(each) !== slotKey(from)));
  standAt(sheet ?? which, left ? slotKey(left) : null);
  atEnd = !sheet && !left;
}

/** One who comes back to the results is most likely after those that are missing. @param {Desk} desk */
export function leaveFinishedSheet(desk) {
  const { progress, lines } = position(desk);
  const due = progress && firstDue(progress);
  if (due && which && "table" in which && !lines?.some((line) => line.due)) standAt(due);
  desk.redraw();
}
