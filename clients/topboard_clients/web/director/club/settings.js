// The club's name, season and handicap formula, its public page and its backup.

import { clubLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { handicapText, unlimitedHandicap } from "../../lib/handicaps.js";
import { figure, language, t } from "../../lib/language.js";
import { card, folded, grid, link, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { awaiting } from "../parts.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { savedForm } from "../setup/forms.js";
import { addressOf } from "../setup/network.js";
import { clubsCard } from "./clubs.js";
import { Editing } from "./editing.js";
import { copyBox } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const FORMULA = { share: [0, 100], par: [0, 100], recent: [1, 200], fewest: [1, 200], limit: [0, 100] };
const [WEAKER, STRONGER] = [45, 58];

/** @type {Editing<Api.Settings> | undefined} */
let editing;

/** @type {import("../desk.js").View} */
export const clubView = {
  id: "club",
  pages: () => [],
  draw: (desk) =>
    h(
      "div",
      { class: "setup stack", key: "club" },
      settingsCard(desk),
      publicCard(desk),
      desk.may("owner") && backupCard(desk),
      desk.may("server") && clubsCard(desk),
    ),
};

/** @param {Desk} desk */
function settingsCard(desk) {
  const known = desk.aboutClub("club/settings");
  const draft = draftOf(desk, "club", editing?.seen);
  // From the first key on, the version stays the one that was then on screen.
  if (known.answer && !draft.changes.size)
    editing = new Editing(known.answer, () => desk.api.ask("club/settings"), words);
  const edit = editing;
  if (!edit) return awaiting(known);
  draft.base = edit.seen;
  const fields = new Fields(draft, "club");
  const save = () =>
    edit.save(desk, (seen) => {
      const { name, season_starts, handicaps } = draft.nested(seen);
      return { type: "change_settings", version: seen.version, name, season_starts, handicaps };
    });
  const months = Array.from({ length: 12 }, (_, at) => /** @type {[number, string]} */ ([at + 1, monthName(at + 1)]));
  const numbers = Object.entries(FORMULA).map(([name, [min, max]]) =>
    fields.number(`handicaps.${name}`, min, max, { required: true, step: min ? 1 : "any" }),
  );
  return card(
    t("office.club"),
    savedForm(
      desk,
      draft,
      save,
      edit.notice(),
      grid(fields.text("name", { maxlength: 200 }), fields.choice("season_starts", months, { hint: true })),
      h("h3", null, t("office.formula")),
      formulaWords(draft.merged().handicaps),
      folded(t("office.formula.change"), grid(numbers)),
    ),
  );
}

/** @param {Api.HandicapFormula} formula */
function formulaWords(formula) {
  if (Object.values(formula).some((value) => typeof value !== "number")) return null;
  const { limit } = formula;
  const [weaker, stronger] = [WEAKER, STRONGER].map((average) =>
    Math.max(-limit, Math.min(limit, unlimitedHandicap(formula, average))),
  );
  const example = { low: WEAKER, high: STRONGER, weaker: handicapText(weaker), stronger: handicapText(stronger) };
  const values = Object.fromEntries(Object.entries(formula).map(([name, value]) => [name, figure(value)]));
  return [
    h("p", { key: "sentence" }, t("office.formula.sentence", values)),
    note(t("office.formula.example", { ...example, pair: handicapText((weaker + stronger) / 2) })),
  ];
}

/** @param {Api.Settings} settings */
function words({ name, season_starts, handicaps }) {
  const formula = Object.entries(handicaps).map(([each, value]) => [t(`setup.club.handicaps.${each}`), figure(value)]);
  return {
    [t("setup.club.name")]: name,
    [t("setup.club.season_starts")]: monthName(season_starts),
    ...Object.fromEntries(formula),
  };
}

/** @param {number} month */
function monthName(month) {
  return new Date(2000, month - 1).toLocaleDateString(language, { month: "long" });
}

/** @param {Desk} desk */
function publicCard(desk) {
  const path = clubLink(desk.api.club);
  return card(
    t("office.public"),
    note(t("office.public.help")),
    copyBox(desk, t("office.public.address"), addressOf(desk) + path),
    row(link(path, t("office.public.open"))),
  );
}

/** @param {Desk} desk */
function backupCard(desk) {
  const download = () => desk.download("/backup", { club: desk.api.club });
  return card(t("setup.backup"), note(t("office.backup.help")), row(button(t("office.backup"), download)));
}
