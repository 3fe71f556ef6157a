// Results going out, and the settings that they carry.

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/language.js";
import { card, grid, note, warnings } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { savedForm } from "./forms.js";
import { awardsSection, unnumberedWarning } from "./master_points.js";

/** @typedef {import("../desk.js").Desk} Desk */

const FORMATS = ["html", "usebio", "usebio-flat", "pbn", "csv", "results-csv", "json"];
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
export function filesCards(desk) {
  const offer = (/** @type {string} */ words, /** @type {() => unknown} */ download) =>
    h("div", { class: "offer" }, button(t(`setup.${words}`), download), note(t(`setup.${words}.hint`)));
  const { sessions, final, form } = desk.connection.pages.event;
  const draft = draftOf(desk, "exports");
  /** @type {[number, string][]} */
  const each = sessions.map(({ session, date }) => [
    session,
    [t("session", { session }), date].filter(Boolean).join(", "),
  ]);
  const session = each.length > 1 ? draft.get("session") : null;
  const check = desk.query("federation-check", { session });
  const formats = FORMATS.filter((format) => form === "pairs" || format !== "usebio-flat");
  // With Australian master points, the file that their federation takes comes first.
  const australian = form === "pairs" && desk.query("publication")?.award_scale?.startsWith("abf");
  if (australian) formats.splice(1, 2, "usebio-flat", "usebio");
  return [
    card(
      t("setup.exports"),
      each.length > 1 && grid(new Fields(draft, "exports").choice("session", [null, ...each])),
      !final && warnings([t("setup.exports.provisional")]),
      formats.map((format) => [
        offer(`exports.${format}`, () => desk.download("exports/{format}", { format, language, session })),
        format === formats[1] && unnumberedWarning(check?.unnumbered ?? []),
      ]),
    ),
    publicationCard(desk, check?.no_awards),
    card(
      t("setup.backup"),
      offer("backup.download", () => desk.download("backup")),
    ),
  ];
}

/** @param {Desk} desk @param {string | null} [noAwards] */
function publicationCard(desk, noAwards) {
  const settings = desk.query("publication");
  if (!settings) return null;
  const draft = draftOf(desk, "publication", settings);
  const fields = new Fields(draft, "publication");
  return card(
    t("setup.publication"),
    savedForm(
      desk,
      draft,
      () => desk.act({ type: "set_publication", settings: draft.nested() }),
      grid(CARRIED.map((path) => fields.text(path))),
    ),
    awardsSection(desk, settings, noAwards),
  );
}
