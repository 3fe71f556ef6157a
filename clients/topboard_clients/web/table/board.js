// A board that has been entered: its score, how far it has come, and its traveller if the table may see it.

import { ApiError } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { handDiagram } from "../shared/hand.js";
import { t } from "../shared/language.js";
import { traveller } from "../shared/traveller.js";
import { draftFrom, outcomeCard } from "./entry.js";
import { boardHeading, button, progressBadge } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */

const REFRESH_MS = 3000;

/** @type {WeakMap<object, {answer: any, asking: boolean}>} by view, so that a traveller goes when its screen does */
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
    entry.progress === "unsent" && !desk.online && h("p", { key: "saved" }, t("table.saved_here")),
    entry.by === "director" && h("p", { key: "ruled" }, t("refusal.director_version", { board })),
    h(
      "div",
      { class: "choices", key: "choices" },
      entry.by === "table" && button({ class: "big", key: "correct" }, correct, t("table.correct")),
      button({ class: "primary big", key: "on" }, () => desk.show("round"), t("table.continue")),
    ),
    answer &&
      h(
        "section",
        { class: "stack", key: "traveller", "aria-label": t("table.traveller") },
        h("h3", null, t("table.traveller")),
        traveller(answer, null, [...sitting.ns, ...sitting.ew]),
        answer.deal && handDiagram(answer.deal),
      ),
  ];
}

/** The traveller as last fetched. Drawing it keeps it fresh. @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
function travellerOf(desk, { session }, { board }) {
  const held = travellers.get(desk.view) ?? { answer: null, asking: false };
  travellers.set(desk.view, held);
  if (!held.asking && desk.online) {
    held.asking = true;
    desk.line
      .ask(`boards/${board}?session=${session}`)
      .catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        return error.code === "hidden" ? null : held.answer;
      })
      .then((answer) => {
        held.answer = answer;
        desk.redraw();
        setTimeout(() => {
          held.asking = false;
          desk.redraw();
        }, REFRESH_MS);
      });
  }
  return held.answer;
}
