// A results file or a backup, opened as a tournament.

import { newId } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { joinNames, placeText, scoreText } from "../../lib/entrants.js";
import { t } from "../../lib/language.js";
import { cappedTable, card, folded, note, row, warnings } from "../../ui/layout.js";
import { button, fileButton } from "../../ui/widgets.js";
import { noteTexts } from "../wording.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, submit } from "./forms.js";

/** @typedef {import("../desk.js").Desk} Desk */

const SHOWN = 5;

/** @param {Desk} desk */
export function openingCard(desk) {
  const draft = draftOf(desk, "opening");
  const read = (/** @type {File} */ file) =>
    desk.attempt(async () => {
      draft.clear("preview");
      const query = { name: file.name, match_boards: draft.get("match_boards"), id: newId() };
      draft.set("preview", { file, query, ...(await desk.api.ask("POST /imports/preview", query, file)) });
    });
  const found = draft.get("preview");
  const open = () =>
    desk.attempt(async () => {
      const { tournament } = await desk.api.ask("POST /imports", found.query, found.file);
      draft.clear();
      desk.open(tournament);
    });
  return card(
    t("setup.open"),
    note(t("setup.open.hint")),
    row(
      fileButton(t("setup.open.results"), ".pbn,.xml", (file) => draft.once(() => read(file))),
      fileButton(t("setup.open.backup"), ".topboard", (file) =>
        draft.once(() => desk.attempt(() => restore(desk, file))),
      ),
    ),
    draft.busy && note(t("setup.working")),
    found &&
      draftForm(
        draft,
        open,
        preview(found),
        row(
          submit(t("setup.open.go"), draft),
          button(t("setup.cancel"), () => draft.clear()),
        ),
      ),
    folded(t("setup.more"), new Fields(draft, "open").number("match_boards", 1, 200, { hint: true })),
  );
}

/** @param {Desk} desk @param {File} file */
async function restore(desk, file) {
  const { tournaments } = await desk.api.ask("POST /restore", {}, file).catch(async (error) => {
    if (error.code !== "newer_data") throw error;
    const meant = await whatIsMeant(desk, error.details);
    return meant ? desk.api.ask("POST /restore", { [String(meant)]: "yes" }, file) : { tournaments: [] };
  });
  if (tournaments.length === 1) desk.open(tournaments[0].id);
  else if (tournaments.length) desk.say(t("setup.open.restored", { count: tournaments.length }));
}

/** Gives the restore's parameter, or nothing. @param {Desk} desk @param {Record<string, string | number>} details */
function whatIsMeant(desk, details) {
  return desk.dialogs.show(t("setup.open.newer", details), (close) => [
    ...["go_back", "replace"].map((name) =>
      h(
        "div",
        { class: "stack", key: name },
        row(button(t(`setup.open.${name}`), () => close(name), { class: "primary" })),
        note(t(`setup.open.${name}.hint`)),
      ),
    ),
    note(t("setup.open.copy_kept")),
    row(button(t("desk.cancel"), () => close())),
  ]);
}

/** @param {Api.ImportPreview} found */
function preview(found) {
  const count = found.differences.length;
  const rows = found.standings
    .slice(0, SHOWN)
    .map((place) => [placeText(place), place.team || joinNames(place.names) || place.id, scoreText(place)]);
  return [
    h("h3", null, [found.name, found.date].filter(Boolean).join(", ")),
    note(t("setup.open.found", found)),
    cappedTable([t("place"), t("names"), t("score")], rows),
    ...warnings([...noteTexts(found.notes), ...(count ? [t("setup.open.differences", { count })] : [])]),
  ];
}
