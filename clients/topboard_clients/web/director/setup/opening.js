// A results file or a backup, opened as a tournament.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, note, row } from "../../ui/layout.js";
import { button, fileButton } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { chooseResults, resultsFile } from "./results_file.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk */
export function openingCard(desk) {
  const draft = draftOf(desk, "opening");
  return card(
    t("setup.open"),
    note(t("setup.open.hint")),
    row(
      fileButton(t("setup.open.results"), ".pbn,.xml,.bws", (file) =>
        draft.once(() => chooseResults(desk, draft, file)),
      ),
      fileButton(t("setup.open.backup"), ".topboard", (file) =>
        draft.once(() => desk.attempt(() => restore(desk, file))),
      ),
    ),
    draft.get("file") && resultsFile(desk, draft),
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
