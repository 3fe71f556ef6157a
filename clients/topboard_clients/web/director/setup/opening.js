// A results file or a backup, opened as a tournament.

import { call } from "../../shared/api.js";
import { newId } from "../../shared/device.js";
import { h } from "../../shared/dom.js";
import { joinNames, placeText, scoreText } from "../../shared/entrants.js";
import { t } from "../../shared/language.js";
import { attempt, queryString } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { button, card, fileButton, folded, form, note, row, submit, table, warnings } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */

const SHOWN = 5;

/** @param {Desk} desk */
export function openingCard(desk) {
  const draft = draftOf(desk, "opening");
  const read = (/** @type {File} */ file) =>
    attempt(desk, async () => {
      draft.clear("preview");
      const query = queryString({ name: file.name, match_boards: draft.get("match_boards"), id: newId() });
      draft.set("preview", { file, query, ...(await call(`imports/preview?${query}`, desk.key, file)) });
    });
  const found = draft.get("preview");
  const open = () =>
    attempt(desk, async () => {
      const { tournament } = await call(`imports?${found.query}`, desk.key, found.file);
      draft.clear();
      desk.open(tournament);
    });
  return card(
    "open",
    note("open.hint"),
    row(
      fileButton("open.results", ".pbn,.xml", (file) => draft.once(() => read(file))),
      fileButton("open.backup", ".topboard", (file) => draft.once(() => attempt(desk, () => restore(desk, file)))),
    ),
    draft.busy && note("working"),
    found &&
      form(
        draft,
        open,
        preview(found),
        row(
          submit("open.go", draft),
          button("cancel", () => draft.clear()),
        ),
      ),
    folded("more", new Fields(draft, "open").number("match_boards", 1, 200, { hint: true })),
  );
}

/** @param {Desk} desk @param {File} file */
async function restore(desk, file) {
  const { tournaments } = await call("restore", desk.key, file).catch(async (error) => {
    if (error.code !== "newer_data") throw error;
    const sure = await desk.dialogs.confirm(t("setup.open.newer", error.details), t("setup.open.replace"));
    return sure ? call("restore?replace=yes", desk.key, file) : { tournaments: [] };
  });
  if (tournaments.length === 1) desk.open(tournaments[0].id);
  else if (tournaments.length) desk.say(t("setup.open.restored", { count: tournaments.length }));
}

/** @param {any} found */
function preview(found) {
  const count = found.differences.length;
  const rows = found.standings
    .slice(0, SHOWN)
    .map((/** @type {any} */ place) => [
      placeText(place),
      place.team || joinNames(place.names) || place.id,
      scoreText(place),
    ]);
  return [
    h("h3", null, [found.name, found.date].filter(Boolean).join(", ")),
    note("open.found", found),
    table([t("place"), t("names"), t("score")], rows),
    ...warnings([...found.notes, ...(count ? [t("setup.open.differences", { count })] : [])]),
  ];
}
