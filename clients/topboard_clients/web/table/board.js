// A board that has been entered: its score, how far it has come, and its traveller if the table may see it.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { Queries } from "../lib/queries.js";
import { handDiagram } from "../ui/hand.js";
import { traveller } from "../ui/traveller.js";
import { button } from "../ui/widgets.js";
import { draftFrom, outcomeCard } from "./entry.js";
import { boardHeading, progressBadge } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */

const REFRESH_MS = 3000;

/** @type {WeakMap<object, Queries>} by view, so that a traveller goes when its screen does */
const travellers = new WeakMap();

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function boardScreen(desk, sitting, entry) {
  const { board, outcome } = entry;
  const answer = entry.traveller && travellerOf(desk, sitting, entry);
  const correct = () => {
    desk.edit(sitting, entry, draftFrom(outcome ?? {}));
    desk.show("entry", sitting, { board });
  };
  return [
    boardHeading(board, progressBadge(entry)),
    outcome && outcomeCard(desk, sitting, outcome, board),
    savedHere(desk, entry),
    entry.by === "director" && h("p", { key: "ruled" }, t("refusal.director_version", { board })),
    h(
      "div",
      { class: "choices", key: "choices" },
      entry.by === "table" && button(t("table.correct"), correct, { class: "big", key: "correct" }),
      button(t("table.continue"), () => desk.show("round"), { class: "primary big", key: "on" }),
    ),
    answer &&
      h(
        "section",
        { class: "stack", key: "traveller", "aria-label": t("table.traveller") },
        h("h3", null, t("table.traveller")),
        traveller(answer, [...sitting.ns, ...sitting.ew]),
        answer.deal && handDiagram(answer.deal),
      ),
  ];
}

/** For a late play. Others may be due here, so it has no traveller. @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function receiptScreen(desk, sitting, entry) {
  const { outcome } = desk.view;
  return [
    boardHeading(entry.board, progressBadge(entry)),
    outcome && outcomeCard(desk, sitting, outcome, entry.board),
    savedHere(desk, entry),
    h("p", null, t("table.receipt", sitting)),
    button(t("table.continue"), () => desk.show("round"), { class: "primary big" }),
  ];
}

/** @param {Desk} desk @param {Entry} entry */
function savedHere(desk, entry) {
  return entry.progress === "unsent" && !desk.online && h("p", { key: "saved" }, t("table.saved_here"));
}

/** The traveller as last fetched. Drawing it keeps it fresh. @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
function travellerOf(desk, { session }, { board }) {
  const queries =
    travellers.get(desk.view) ??
    new Queries(
      desk.connection.api,
      desk.redraw,
      () => desk.online,
      () => REFRESH_MS,
    );
  travellers.set(desk.view, queries);
  return queries.get("boards/{board}", { board, session }, Date.now()).answer;
}
