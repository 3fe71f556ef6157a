// A board that has been entered: its score and how far it has come.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { draftFrom, outcomeCard } from "./entry.js";
import { boardHeading, button, progressBadge } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function boardScreen(desk, sitting, entry) {
  const { board, outcome } = entry;
  const correct = () => {
    desk.edit(sitting, entry, draftFrom(outcome ?? {}));
    desk.show("entry", sitting, { board });
  };
  return [
    boardHeading(board, progressBadge(entry)),
    outcome && outcomeCard(desk, sitting, outcome, board),
    entry.progress === "unsent" && !desk.online && h("p", { key: "saved" }, t("table.saved_here")),
    entry.by === "director" && h("p", { key: "ruled" }, t("refusal.director_version", { board })),
    h(
      "div",
      { class: "choices", key: "choices" },
      entry.by === "table" && button({ class: "big", key: "correct" }, correct, t("table.correct")),
      button({ class: "primary big", key: "on" }, () => desk.show("round"), t("table.continue")),
    ),
  ];
}
