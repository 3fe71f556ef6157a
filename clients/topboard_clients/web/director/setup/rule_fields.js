// The controls for the rules of scoring that Settings and the opening of a file share.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { cappedTable, grid, note, row } from "../../ui/layout.js";
import { fileButton, TABLE_FILES } from "../../ui/widgets.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Fields } from "./fields.js" */

export const DECIMAL = { step: "any", required: true };

/** @param {Fields} fields @param {string} method */
export function methodFields(fields, method) {
  const { draft } = fields;
  const butler = (/** @type {string} */ other) => ({ ...DECIMAL, after: () => draft.set(`butler.${other}`, 0) });
  if (method === "matchpoints") return [fields.choice("matchpoint_scale", ["2/1/0", "1/0.5/0", "zero_based"])];
  if (method === "cross_imps") return [fields.choice("cross_imp_divisor", ["comparisons", "none", "results", "root"])];
  if (method === "butler") {
    return [
      fields.number("butler.trim_results", 0, 10_000, { ...butler("trim_percent"), step: 1 }),
      fields.number("butler.trim_percent", 0, 50, butler("trim_results")),
      fields.choice("butler.rounding", ["fives_away", "fives_even", "towards_zero", "none"]),
      fields.choice("butler.datum_from", ["all_tables", "other_tables"]),
    ];
  }
  if (method !== "board_a_match") return [];
  return [
    fields.choice("matches.board_win", [
      [2, "2"],
      [1, "1"],
    ]),
    fields.number("matches.board_win_margin", 10, 100, { required: true }),
  ];
}

/** @param {Fields} fields @param {string} kind */
export function sectionsField(fields, kind) {
  return kind !== "teams" && fields.choice("sections", ["across", "apart"]);
}

/** @param {string} method */
function hasScale(method) {
  return !["matchpoints", "board_a_match"].includes(method);
}

/** @param {Fields} fields @param {string} kind @param {string} method */
export function scaleField(fields, kind, method) {
  const scales = ["wbf_continuous", "wbf_discrete", "wbf_25", "own_table", ...(kind === "teams" ? ["imps"] : [])];
  return hasScale(method) && fields.choice("matches.scale", scales);
}

/** @param {Desk} desk @param {Fields} fields @param {string} method @param {() => unknown} [after] follows a new table */
export function ownTable(desk, { draft }, method, after) {
  if (!hasScale(method) || draft.get("matches.scale") !== "own_table") return null;
  const read = (/** @type {File} */ file) =>
    desk.attempt(async () => {
      const { bands } = await desk.api.ask("POST /previews/vp-table", { file: file.name }, file);
      draft.set("matches.own_table", bands);
      await after?.();
    });
  /** @type {Record<string, number>[]} */
  const bands = draft.get("matches.own_table");
  const columns = ["margin", "winner", "loser", "boards"];
  return [
    note(t("setup.vp.hint")),
    row(fileButton(t("setup.vp.file"), TABLE_FILES, read)),
    bands.length > 0 &&
      cappedTable(
        columns.map((name) => t(`setup.vp.${name}`)),
        bands.map((band) => columns.map((name) => band[name])),
      ),
  ];
}

/** @param {Fields} fields @param {string} kind @param {string} method @param {Child} [further] control */
export function finerFields(fields, kind, method, further) {
  const boards = kind !== "teams";
  const imps = hasScale(method);
  return [
    grid(
      imps && fields.number("average_plus_imps", 0, 24, DECIMAL),
      method === "matchpoints" && fields.choice("small_fouled_groups", ["ebu", "acbl", "neuberg"]),
      further,
      boards && fields.number("board_decimals", 0, 6, { hint: true }),
      fields.number("tie_decimals", 0, 6, { hint: true }),
      kind === "pairs" && fields.choice("monrad_lag", [0, 1], { words: "options.plan.lag" }),
    ),
    h(
      "div",
      null,
      fields.tick("own_average"),
      boards && ["neuberg", "factor_totals", "lone_score_both_ways"].map((path) => fields.tick(path)),
      method === "butler" && fields.tick("butler.scale_short_boards"),
      boards && imps && !fields.draft.get("matches.pairs_by_vp") && fields.tick("totals_per_board"),
      method === "imps" && fields.tick("matches.whole_imps"),
    ),
  ];
}
