// Results going out, and the settings that they carry.

import { call } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { language, t } from "../../shared/language.js";
import { act, asked, attempt, download, own, queryString } from "./asking.js";
import { dealsCard } from "./deals.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { button, card, fileButton, grid, note, row, savedForm, TABLE_FILES, table, warnings } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */

const FORMATS = ["html", "usebio", "pbn", "csv", "results-csv", "json"];
const CARRIED = [
  "club_number",
  "event_code",
  "charge_code",
  "master_point_scale",
  "master_point_type",
  "contact_name",
  "contact_email",
];

/** @param {Desk} desk */
export function filesView(desk) {
  const offer = (/** @type {string} */ words, /** @type {string} */ path) =>
    h(
      "div",
      { class: "offer" },
      button(words, () => download(desk, path)),
      note(`${words}.hint`),
    );
  return [
    dealsCard(desk),
    card(
      "exports",
      !desk.line.pages.event.final && warnings([t("setup.exports.provisional")]),
      FORMATS.map((format) => offer(`exports.${format}`, `exports/${format}?language=${language}`)),
    ),
    publicationCard(desk),
    card("backup", offer("backup.download", "backup")),
  ];
}

/** @param {Desk} desk */
function publicationCard(desk) {
  const settings = asked(desk, "publication");
  if (!settings) return null;
  const draft = draftOf(desk, "publication", settings);
  const fields = new Fields(draft, "publication");
  const read = (/** @type {File} */ file) =>
    attempt(desk, () => call(own(desk, `awards?${queryString({ name: file.name })}`), desk.key, file));
  /** @type {{entrants: number, points: number[]}[]} */
  const awards = settings.awards;
  return card(
    "publication",
    savedForm(
      desk,
      draft,
      () => act(desk, { type: "set_publication", settings: draft.nested() }),
      grid(CARRIED.map((path) => fields.text(path))),
    ),
    h("h3", null, t("setup.awards")),
    awards.length
      ? table(
          [t("setup.awards.entrants"), t("setup.awards.points")],
          awards.map(({ entrants, points }) => [
            entrants,
            points.map((each) => each.toLocaleString(language)).join(" · "),
          ]),
        )
      : note("awards.none"),
    row(
      fileButton("awards.file", TABLE_FILES, read),
      awards.length > 0 &&
        button("awards.remove", () => act(desk, { type: "set_publication", settings: { awards: [] } })),
    ),
  );
}
