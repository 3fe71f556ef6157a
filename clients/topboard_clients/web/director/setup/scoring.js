// The rules of scoring. Only the settings that bear on the chosen method are shown.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, folded, grid, note, row } from "../../ui/layout.js";
import { changeRules } from "./amounts.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, submit } from "./forms.js";
import { DECIMAL, finerFields, methodFields, ownTable, scaleField, sectionsField } from "./rule_fields.js";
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

/** @param {Desk} desk */
export function scoringCards(desk) {
  const setup = desk.query("setup");
  if (!setup) return note(t("setup.working"));
  const kind = desk.connection.pages.event.form;
  const draft = draftOf(desk, "rules", setup.rules);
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
        () => changeRules(desk, { rules: draft.nested() }),
        note(t("setup.rules.hint")),
        grid(
          fields.choice("method", METHODS[kind], { after }),
          methodFields(fields, method),
          kind !== "teams" && fields.choice("sit_out", AWARDS, { words: "award", label: t("setup.rules.sit_out") }),
        ),
        kind === "pairs" && fields.tick("matches.pairs_by_vp", { after }),
        byMatches && matchFields(desk, fields, method),
        kind !== "individual" && tiebreakList(draft, method),
        folded(t("setup.rules.finer"), finerFields(fields, kind, method, sectionsField(fields, kind))),
      ),
    ),
    presetCard(desk, setup.preset),
  ];
}

/** @param {Desk} desk @param {Fields} fields @param {string} method */
function matchFields(desk, fields, method) {
  const kind = desk.connection.pages.event.form;
  const awards = kind === "teams" ? ["bye", "default_win", "default_loss"] : ["bye"];
  return h(
    "div",
    { class: "stack", key: "matches" },
    grid(
      scaleField(fields, kind, method),
      awards.flatMap((name) => awardFields(fields, `matches.${name}`)),
    ),
    ownTable(desk, fields, method),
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

/** @param {Desk} desk @param {string | null} preset that the rules follow */
function presetCard(desk, preset) {
  const draft = draftOf(desk, "preset", { preset });
  const apply = async () => {
    if (!(await changeRules(desk, { preset: draft.get("preset") }))) return;
    draftOf(desk, "rules").clear();
    draft.clear();
    desk.say(t("setup.saved"), "good");
  };
  return card(
    t("setup.preset"),
    draftForm(
      draft,
      apply,
      note(t("setup.preset.hint")),
      grid(new Fields(draft, "rules").choice("preset", preset ? PRESETS : [null, ...PRESETS])),
      row(submit(t("setup.preset.apply"), draft, draft.differs && Boolean(draft.get("preset")))),
    ),
  );
}
