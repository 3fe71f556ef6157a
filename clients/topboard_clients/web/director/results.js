// Entering and correcting results. One box keeps the focus throughout, and Enter moves on.

import { dealer, seatName, vulnerability } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button, counting, form, select, withValue, worded } from "../ui/widgets.js";
import { lineTable, scored, tools } from "./lines.js";
import { NotationError, readOutcome } from "./notation.js";
import { awaiting } from "./parts.js";
import { entryFor, slotKey, withOwnEntries } from "./sheet.js";
import { outcomeWords, slotText } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 * @typedef {Record<string, string | number>} Which
 */

/** @type {Which | null} the sheet that is open */
let which = null;
/** The slot that the box stands on; null for the first that is due. @type {string | null} */
let cursor = null;
let typed = "";
/** The line as it was at the first key, so that a result which arrives meanwhile is not overwritten. @type {Line | null} */
let seen = null;
let complaint = "";
/** Past the last board there is, so that one entry too many cannot overwrite it. */
let atEnd = false;

/** @type {import("./desk.js").Tab} */
export const resultsTab = { id: "results", title: () => t("results.title"), pages: () => [], view };

/** @param {Desk} desk @param {{round: number, table: string, board?: number}} slot */
export function openResults(desk, { round, table, board }) {
  turnTo(desk, { round, table }, board ? slotKey({ round, table, board }) : null);
  desk.go("results");
  requestAnimationFrame(() => matchMedia("(pointer: fine)").matches && box()?.focus());
}

function box() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("entry"));
}

/** @param {Desk} desk @param {Which | null} sheet @param {string | null} [slot] */
function turnTo(desk, sheet, slot = null) {
  [which, cursor, typed, seen, complaint, atEnd] = [sheet, slot, "", null, "", false];
  const input = box();
  if (input) input.value = "";
  desk.redraw();
}

/** Every sheet of the kind that is open, in the order of entry. @param {Api.TableProgress} progress @returns {Which[]} */
function sheets(progress, byBoard = which !== null && "board" in which) {
  if (byBoard) return progress.boards.map(([session, board]) => ({ session, board }));
  return progress.rounds.flatMap(({ round, due }) =>
    progress.tables.flatMap((table, /** @type {number} */ at) => (due[at] ? { round, table } : [])),
  );
}

/** @param {Api.TableProgress} progress @returns {Which | undefined} */
function firstDue({ rounds, tables }) {
  const open = rounds.find(({ missing }) => missing.some(Boolean));
  return open && { round: open.round, table: tables[open.missing.findIndex(Boolean)] };
}

/** Read afresh for each key, since a quick typist is ahead of the drawing. @param {Desk} desk */
function position(desk) {
  const progress = desk.query("progress");
  const all = progress ? sheets(progress) : [];
  if (progress) which ??= firstDue(progress) ?? all.at(-1) ?? null;
  const here = which;
  const index = here ? all.findIndex((each) => Object.keys(here).every((name) => each[name] === here[name])) : -1;
  const [before, after] = [all[index - 1], index < 0 ? undefined : all[index + 1]];
  if (atEnd && after) {
    [which, cursor, atEnd] = [after, null, false]; // the next round has been drawn
    desk.redraw();
    return { progress, answer: undefined, lines: [], line: undefined, before, after };
  }
  if (after) desk.query("sheet", after); // at hand by the time that it is reached
  const answer = here && desk.query("sheet", here);
  const lines = withOwnEntries(desk, answer?.lines ?? []);
  const line = atEnd
    ? undefined
    : (lines.find((each) => slotKey(each) === cursor) ?? lines.find((each) => each.due) ?? lines[0]);
  if (line) cursor = slotKey(line);
  return { progress, answer, lines, line, before, after };
}

/** @param {Desk} desk @param {1 | -1} step */
function move(desk, step) {
  const { lines, line, before, after } = position(desk);
  const next = lines[(line ? lines.indexOf(line) : lines.length) + step];
  const sheet = step > 0 ? after : before;
  if (next || !sheet) turnTo(desk, which, next ? slotKey(next) : null);
  else turnTo(desk, sheet);
  atEnd = step > 0 && !next && !sheet && lines.length > 0;
}

/** What the typing means on a line, whose fouled group, marking and note stay. @param {Line} line */
function meant(line) {
  try {
    const read = readOutcome(typed);
    const { group = "", vulnerable = null, note = "" } = (read.status !== "deleted" && line.outcome) || {};
    return { outcome: { group, vulnerable, note, ...read }, fault: "" };
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    return { outcome: null, fault: error.message };
  }
}

/** @param {Desk} desk */
function enter(desk) {
  const line = seen ?? position(desk).line;
  if (!line) return;
  if (typed.trim()) {
    const { outcome, fault } = meant(line);
    complaint = fault;
    if (!outcome) return desk.redraw();
    desk.act(entryFor(line, outcome));
  }
  move(desk, 1);
}

/** @param {Desk} desk */
function view(desk) {
  const { progress, answer, lines, line, before, after } = position(desk);
  if (!progress) return awaiting(desk.known("progress"));
  if (!which) return h("p", { class: "card" }, t("results.unseated"));
  const final = desk.connection.pages.event.final;
  const pick = (/** @type {string} */ slot) => {
    turnTo(desk, which, slot);
    box()?.focus();
  };
  return [
    h(
      "section",
      { class: "card stack", key: "entry" },
      h(
        "div",
        { class: "row picker" },
        picker(desk, progress, which),
        button("‹", () => turnTo(desk, before), { disabled: !before, "aria-label": t("previous") }),
        button("›", () => turnTo(desk, after ?? which), { disabled: !after, "aria-label": t("next") }),
      ),
      final ? h("p", { class: "notice warn" }, t("desk.refusal.final")) : entryBox(desk, seen ?? line),
    ),
    h(
      "section",
      { class: "card stack", key: "sheet" },
      !answer
        ? awaiting(desk.known("sheet", which))
        : lines.length
          ? lineTable(desk, lines, { byBoard: "board" in which, cursor, pick })
          : h("p", null, t("results.none")),
      lines.length > 0 && "table" in which && tools(desk, line ?? lines[0], lines),
    ),
  ];
}

/** @param {Desk} desk @param {Api.TableProgress} progress @param {Which} open */
function picker(desk, progress, open) {
  const order = "board" in open ? "board" : "table";
  /** @param {string} by */
  const reorder = (by) => {
    const { line } = position(desk);
    if (!line) return turnTo(desk, sheets(progress, by === "board")[0]);
    const { session, board, round, table } = line;
    turnTo(desk, by === "board" ? { session, board } : { round, table }, cursor);
  };
  /** @param {string} name @param {(string | number)[][]} options @param {(text: string) => string | number} read */
  const menu = (name, options, read = Number) =>
    select(t(`desk.${name}`), name, options, {
      value: String(open[name]),
      onchange: withValue((value) => turnTo(desk, { ...open, [name]: read(value) })),
    });
  const boards = progress.boards;
  const sessions = boards.at(-1)?.[0] ?? 1;
  const twice = (/** @type {string | number} */ value) => [value, value];
  return [
    select(t("results.order"), "order", worded("results.by", ["table", "board"]), {
      value: order,
      onchange: withValue(reorder),
    }),
    order === "table" && menu("round", counting(desk.connection.pages.event.seated)),
    order === "table" && menu("table", progress.tables.map(twice), String),
    order === "board" && sessions > 1 && menu("session", counting(sessions)),
    order === "board" &&
      menu(
        "board",
        boards.filter(([session]) => session === open.session).map(([, board]) => twice(board)),
      ),
  ];
}

/** @param {Desk} desk @param {Line | undefined} line */
function entryBox(desk, line) {
  const outcome = line && typed.trim() && meant(line).outcome;
  const oninput = withValue((text) => {
    [typed, complaint, seen] = [text, "", text ? (seen ?? position(desk).line ?? null) : null];
    desk.redraw();
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") turnTo(desk, which, cursor);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    if (!typed) move(desk, event.key === "ArrowDown" ? 1 : -1);
  };
  const marking = line && [
    t("desk.sides", { ns: line.ns.join("+"), ew: line.ew.join("+") }),
    t("deal.dealer", { seat: seatName(dealer(line.board)) }),
    t(`bridge.vulnerable.${line.outcome?.vulnerable ?? vulnerability(line.board)}`),
  ];
  return form(
    { class: "stack entry", key: "box" },
    () => enter(desk),
    h(
      "div",
      { class: "row" },
      h("h2", null, line ? slotText(line) : t(atEnd ? "results.end" : "desk.loading")),
      h("span", { class: "muted" }, marking?.join(" · ")),
    ),
    h(
      "div",
      { class: "row" },
      h("input", {
        id: "entry",
        value: typed,
        "aria-label": t("desk.result"),
        "aria-describedby": "entry-reading",
        placeholder: t("results.example"),
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        oninput,
        onkeydown,
      }),
      h("button", { class: "primary" }, t("results.enter")),
      h(
        "output",
        { id: "entry-reading", class: complaint && "notice bad" },
        complaint || (outcome && outcomeWords(scored(outcome, line.board))),
      ),
    ),
    h("details", null, h("summary", null, t("results.help")), h("p", { class: "muted help" }, t("notation.help"))),
  );
}
