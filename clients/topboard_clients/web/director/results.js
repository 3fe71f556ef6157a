// Entering and correcting results. One box keeps the focus throughout, and Enter moves on.

import { lastOf } from "../lib/arrays.js";
import { dealer, seatName, vulnerability } from "../lib/bridge.js";
import { h, withNextDrawing } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button, counting, form, select, withValue, worded } from "../ui/widgets.js";
import { leaveFinishedSheet, move, moveToMissing, position, sheets, standAt } from "./entry_position.js";
import { lineTable, scored, tools } from "./lines.js";
import { NotationError, oddScoreQuestion, readOutcome } from "./notation.js";
import { awaiting } from "./parts.js";
import { entryFor, slotKey } from "./sheet.js";
import { outcomeWords, slotText } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 * @typedef {import("./entry_position.js").Which} Which
 * @typedef {import("../lib/bridge.js").Outcome} Outcome
 */

let typed = "";
/** The line as it was at the first key, so that a result which arrives meanwhile is not overwritten. @type {Line | null} */
let seen = null;
let complaint = "";
/** @type {{line: Line, outcome: Outcome} | null} */
let saved = null;
let wantsFocus = false;
/** The view opens on a sheet that was asked for, or that was open before a reload. */
let pinned = Boolean(history.state?.sheet);

/** @type {import("./desk.js").View} */
export const resultsView = {
  id: "results",
  pages: () => [],
  draw,
  opened(desk) {
    if (!pinned && !typed) leaveFinishedSheet(desk);
    pinned = false;
    wantsFocus = matchMedia("(pointer: fine)").matches; // on a phone the keyboard would cover the sheet
    focusSoon();
  },
};

/** @param {Desk} desk @param {{round: number, table: string, board?: number}} slot */
export function openResults(desk, { round, table, board }) {
  turnTo(desk, { round, table }, board ? slotKey({ round, table, board }) : null);
  pinned = true;
  desk.go("results");
}

function box() {
  return /** @type {HTMLInputElement | null} */ (document.getElementById("entry"));
}

/** The box is not there until the first answer has come. */
function focusSoon() {
  withNextDrawing(() => {
    if (wantsFocus) box()?.focus();
    wantsFocus &&= !box();
  });
}

/** @param {Desk} desk */
function emptyBox(desk) {
  [typed, seen, complaint] = ["", null, ""];
  const input = box();
  if (input) input.value = "";
  desk.redraw();
}

/** @param {Desk} desk @param {Which | null} sheet @param {string | null} [slot] */
function turnTo(desk, sheet, slot = null) {
  standAt(sheet, slot);
  emptyBox(desk);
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

/** What must be asked before this is saved, each with the words for yes. @param {Line} line @param {Outcome} outcome */
function doubts(line, outcome) {
  const stands =
    line.version && !line.due && !["late_play", "skipped", "pending", "deleted"].includes(line.outcome?.status ?? "");
  const words = {
    slot: slotText(line),
    before: line.outcome ? outcomeWords(line.outcome) : t("results.entered"),
    after: outcomeWords(scored(outcome, line.board)),
  };
  const odd = oddScoreQuestion(outcome, line.board);
  return [...(odd ? [odd] : []), ...(stands ? [[t("results.replacing", words), t("results.replace")]] : [])];
}

/** @param {Desk} desk */
async function enter(desk) {
  const line = seen ?? position(desk).line;
  const { outcome, fault } =
    line && typed.trim() ? meant(line) : { outcome: null, fault: typed.trim() && t("results.nowhere") };
  complaint = fault;
  if (!line || fault) return desk.redraw();
  if (outcome) {
    for (const [question, yes] of doubts(line, outcome)) {
      if (!(await desk.dialogs.confirm(question, yes))) return box()?.select();
    }
    desk.act(entryFor(line, outcome));
    saved = { line, outcome };
  }
  // A correction on a finished sheet is not part of typing in the rest, and another may follow there.
  if (!outcome || line.due || position(desk).lines?.some((each) => each.due)) moveToMissing(desk, line);
  emptyBox(desk);
}

/** @param {Desk} desk */
function draw(desk) {
  const { progress, which, cursor, atEnd, lines, line, before, after } = position(desk);
  if (!progress) return awaiting(desk.known("progress"));
  if (!which) return h("p", { class: "card" }, t(desk.may("director") ? "results.unseated" : "office.unseated"));
  if (line && desk.wholeSeating.awaits(line.round) && !box()) return awaiting({});
  if (wantsFocus) focusSoon();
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
      final
        ? h("p", { class: "notice warn" }, t(desk.may("director") ? "desk.refusal.final" : "refusal.final"))
        : entryBox(desk, seen ?? line, atEnd),
    ),
    h(
      "section",
      { class: "card stack", key: "sheet" },
      !lines
        ? awaiting(desk.known("sheet", which))
        : lines.length
          ? lineTable(desk, lines, { byBoard: "board" in which, cursor, pick })
          : h("p", null, t("results.none")),
      lines && lines.length > 0 && "table" in which && tools(desk, line ?? lines[0], lines),
    ),
  ];
}

/** @param {Desk} desk @param {Api.TableProgress} progress @param {Which} open */
function picker(desk, progress, open) {
  const order = "board" in open ? "board" : "table";
  /** @param {string} by */
  const reorder = (by) => {
    const { line, cursor } = position(desk);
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
  const sessions = lastOf(boards)?.[0] ?? 1;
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

/** @param {Desk} desk @param {Line | undefined} line @param {boolean} atEnd */
function entryBox(desk, line, atEnd) {
  const outcome = line && typed.trim() && meant(line).outcome;
  const oninput = withValue((text) => {
    [typed, complaint, seen] = [text, "", text ? (seen ?? position(desk, true).line ?? null) : null];
    desk.redraw();
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") emptyBox(desk);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    if (!typed) move(desk, event.key === "ArrowDown" ? 1 : -1);
    desk.redraw();
  };
  const marking = line && [
    t("desk.sides", { ns: line.ns.join("+"), ew: line.ew.join("+") }),
    t("deal.dealer", { seat: seatName(dealer(line.board)) }),
    t(`bridge.vulnerable.${line.outcome?.vulnerable ?? vulnerability(line.board)}`),
  ];
  return form(
    { class: "stack entry", key: "box" },
    () => void enter(desk), // a form that is busy would drop the next Enter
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
    h(
      "p",
      { class: "saved", role: "status" },
      saved &&
        t("results.saved", {
          slot: slotText(saved.line),
          result: outcomeWords(scored(saved.outcome, saved.line.board)),
        }),
    ),
    h("details", null, h("summary", null, t("results.help")), h("p", { class: "muted help" }, t("notation.help"))),
  );
}
