// Putting right what a table got wrong: its directions, its opponents or its boards.

import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { field, listed } from "../ui/widgets.js";
import { BOARDS, boardsIn } from "./notation.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 */

/** @param {Desk} desk @param {{round: number, table: string, board?: number}} where with no board, the whole round */
export function swapSides(desk, { round, table, board }) {
  return desk.act({ type: "swap_sides", round, table, board }, { preview: true });
}

/** @param {Desk} desk @param {Line} line */
export function moveResult(desk, { round, table, board }) {
  return desk.dialogs.form(
    t("mishap.move_title", { board }),
    () => field(t("mishap.to_board"), "board", { type: "number", min: 1, max: 9999, required: true }),
    (values) =>
      desk.act({ type: "move_result", round, table, board, to_board: Number(values.board) }, { preview: true }),
    t("desk.continue"),
  );
}

/** @param {Desk} desk @param {Line} line @param {Line[]} lines of its table and round */
export function recordSitting(desk, { round, table, segment, ns, ew }, lines) {
  const seated = lines
    .filter((line) => line.segment === segment)
    .map((line) => line.board)
    .join(", ");
  return desk.dialogs.form(
    t("mishap.record_title", { round, table }),
    () => [
      h("p", { class: "muted" }, t("mishap.record_help")),
      field(seatName("NS"), "ns", { value: ns.join(", "), required: true }),
      field(seatName("EW"), "ew", { value: ew.join(", "), required: true }),
      field(t("desk.boards"), "boards", { value: seated, required: true, pattern: BOARDS }),
    ],
    (values) => {
      const boards = values.boards === seated ? null : boardsIn(values.boards);
      const sides = { ns: listed(values.ns), ew: listed(values.ew) };
      return desk.act({ type: "record_sitting", round, table, segment, ...sides, boards }, { preview: true });
    },
    t("desk.continue"),
  );
}
