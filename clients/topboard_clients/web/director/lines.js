// A sheet's lines, and what can be done for their table.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { cell, table } from "../ui/layout.js";
import { playCell } from "../ui/traveller.js";
import { button } from "../ui/widgets.js";
import { deviceDialog } from "./devices.js";
import { recordSitting, swapSides } from "./mishaps.js";
import { scoreOf } from "./notation.js";
import { side } from "./parts.js";
import { rulingDialog } from "./ruling.js";
import { askLine, lacksOutcome, slotKey } from "./sheet.js";
import { markings, scoreWords } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 */

/** With its score, which the server has not yet worked out. @param {import("../lib/bridge.js").Outcome} outcome @param {number} board */
export function scored(outcome, board) {
  return { ...outcome, score: outcome.score ?? scoreOf(outcome, board) };
}

/**
 * @param {Desk} desk
 * @param {Line[]} lines
 * @param {{byBoard: boolean, cursor: string | null, pick: (slot: string) => void}} how
 */
export function lineTable(desk, lines, { byBoard, cursor, pick }) {
  const rows = lines.map((line) => {
    const key = slotKey(line);
    const outcome = line.outcome?.status === "deleted" ? null : line.outcome;
    const words = byBoard
      ? t("results.place", { round: line.round, table: line.table })
      : t("board", { board: line.board });
    const lacking = t(
      line.hidden
        ? "desk.hidden"
        : line.due
          ? "results.missing"
          : lacksOutcome(line)
            ? "results.entered"
            : "results.excused",
    );
    return h(
      "tr",
      { key, "aria-current": key === cursor ? "true" : null },
      cell(
        button(words, () => pick(key), { class: "small" }),
        "first",
      ),
      cell(side(desk, line.ns, line), "ns"),
      cell(side(desk, line.ew, line), "ew"),
      cell([outcome ? playCell(outcome) : h("span", { class: "muted" }, lacking), ...marks(line)], "play"),
      cell(outcome && scoreWords(scored(outcome, line.board)), "number"),
      cell(
        button(t("ruling.open"), () => openRuling(desk, line), { class: "small" }),
        "last",
      ),
    );
  });
  const headings = ["", seatText("NS"), seatText("EW"), t("desk.result"), `#${t("results.score")}`, ""];
  return h("div", { class: "sheet" }, table(headings, rows));
}

/** @param {Line} line */
function marks({ outcome, sending }) {
  return [sending && sending !== "accepted" && t("results.unsent"), ...(outcome ? markings(outcome) : [])].map(
    (words) => words && h("span", { class: "badge warn" }, words),
  );
}

/** @param {Desk} desk @param {Line} line @param {Line[]} lines */
export function tools(desk, line, lines) {
  const { round, table } = line;
  return h(
    "div",
    { class: "row" },
    button(t("mishap.swap_round"), () => swapSides(desk, { round, table })),
    button(t("mishap.record"), () => recordSitting(desk, line, lines)),
    desk.may("director") && button(t("device.open"), () => deviceDialog(desk, table)),
  );
}

/** A ruling starts from the table's result, or saving it would drop that. @param {Desk} desk @param {Line} line */
async function openRuling(desk, line) {
  const whole = lacksOutcome(line) && desk.connection.online ? await askLine(desk, line) : line;
  return whole && rulingDialog(desk, whole);
}
