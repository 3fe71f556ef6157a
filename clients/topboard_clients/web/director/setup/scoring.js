// The rules of scoring. Only the settings that bear on the chosen method are shown.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { cappedTable, card, folded, grid, note, row } from "../../ui/layout.js";
import { fileButton, TABLE_FILES } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, submit } from "./forms.js";
import { tiebreakList } from "./tiebreaks.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @type {Record<string, string[]>} */
export const METHODS = {
  pairs: ["matchpoints", "butler", "cross_imps"],
  teams: ["imps", "board_a_match"],
  individual: ["matchpoints", "butler", "cross_imps"],
};
export const PRESETS = ["standard", "nordic", "ebu", "acbl"];
const AWARDS = ["none", "own_average", "average", "average_plus", "average_minus"];
const DECIMAL = { step: "any", required: true };

/** @param {Desk} desk */
export function scoringCards(desk) {
  const rules = desk.query("setup")?.rules;
  if (!rules) return note(t("setup.working"));
  const kind = desk.connection.pages.event.form;
  const draft = draftOf(desk, "rules", rules);
  const fields = new Fields(draft, "rules");
  const method = draft.get("method");
  const byMatches = kind === "teams" || draft.get("matches.pairs_by_vp");
  // Totals per board are not on offer at matchpoints or with victory points, so they must not linger unseen.
  const after = () => draft.set("totals_per_board", false);
  return [
    card(
      t("setup.rules"),
      savedForm(
        desk,
        draft,
        () => desk.act({ type: "change_rules", rules: draft.nested() }),
        note(t("setup.rules.hint")),
        grid(
          fields.choice("method", METHODS[kind], { after }),
          methodFields(fields, method),
          kind !== "teams" && fields.choice("sit_out", AWARDS, { words: "award", label: t("setup.rules.sit_out") }),
        ),
        kind === "pairs" && fields.tick("matches.pairs_by_vp", { after }),
        byMatches && matchFields(desk, fields, method),
        kind !== "individual" && tiebreakList(draft, method),
        folded(t("setup.rules.finer"), finerFields(fields, kind, method)),
      ),
    ),
    presetCard(desk),
  ];
}

/** @param {Fields} fields @param {string} method */
function methodFields(fields, method) {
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

/** @param {Desk} desk @param {Fields} fields @param {string} method */
function matchFields(desk, fields, method) {
  const { draft } = fields;
  const teams = desk.connection.pages.event.form === "teams";
  const scales = ["wbf_continuous", "wbf_discrete", "wbf_25", "own_table", ...(teams ? ["imps"] : [])];
  const scaled = !["matchpoints", "board_a_match"].includes(method);
  const read = (/** @type {File} */ file) =>
    desk.attempt(async () => {
      const { bands } = await desk.api.ask("POST /previews/vp-table", { file: file.name }, file);
      draft.set("matches.own_table", bands);
    });
  /** @type {Record<string, number>[]} */
  const bands = draft.get("matches.own_table");
  const columns = ["margin", "winner", "loser", "boards"];
  return h(
    "div",
    { class: "stack", key: "matches" },
    grid(
      scaled && fields.choice("matches.scale", scales),
      (teams ? ["bye", "default_win", "default_loss"] : ["bye"]).flatMap((name) =>
        awardFields(fields, `matches.${name}`),
      ),
    ),
    scaled &&
      draft.get("matches.scale") === "own_table" && [
        note(t("setup.vp.hint")),
        row(fileButton(t("setup.vp.file"), TABLE_FILES, read)),
        bands.length > 0 &&
          cappedTable(
            columns.map((name) => t(`setup.vp.${name}`)),
            bands.map((band) => columns.map((name) => band[name])),
          ),
      ],
  );
}

/** By name, or as so many points. @param {Fields} fields @param {string} path */
function awardFields(fields, path) {
  const value = fields.draft.get(path);
  const points = typeof value !== "string";
  const label = t(`setup.rules.${path}`);
  const options = [...AWARDS, /** @type {[unknown, string]} */ ([points ? value : 10, t("setup.award.points")])];
  return [
    fields.choice(path, options, { words: "award", label }),
    points &&
      new Fields(fields.draft, "points").number(path, -1e6, 1e6, {
        ...DECIMAL,
        label: t("setup.award.for", { label }),
      }),
  ];
}

/** @param {Fields} fields @param {string} kind @param {string} method */
function finerFields(fields, kind, method) {
  const boards = kind !== "teams";
  const imps = !["matchpoints", "board_a_match"].includes(method);
  return [
    grid(
      imps && fields.number("average_plus_imps", 0, 24, DECIMAL),
      method === "matchpoints" && fields.choice("small_fouled_groups", ["ebu", "acbl", "neuberg"]),
      boards && fields.choice("sections", ["across", "apart"]),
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

/** @param {Desk} desk */
function presetCard(desk) {
  const draft = draftOf(desk, "preset", { preset: PRESETS[0] });
  const apply = async () => {
    if (!(await desk.act({ type: "change_rules", preset: draft.get("preset") }))) return;
    draftOf(desk, "rules").clear();
    desk.say(t("setup.saved"), "good");
  };
  return card(
    t("setup.preset"),
    draftForm(
      draft,
      apply,
      note(t("setup.preset.hint")),
      grid(new Fields(draft, "rules").choice("preset", PRESETS)),
      row(submit(t("setup.preset.apply"), draft)),
    ),
  );
}
