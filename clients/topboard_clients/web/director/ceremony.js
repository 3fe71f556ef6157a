// Revealing the prizes on the projectors, from the last to the first.

import { h } from "../lib/dom.js";
import { joinNames } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { prizeList, prizeText, prizeTitle } from "../lib/prizes.js";
import { card, link, note, row, warnings } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { sideText } from "./parts.js";
import { projectorAddress } from "./setup/projectors.js";

/** @typedef {import("./desk.js").Desk} Desk */

const REST_MS = 1000;

/** @type {number | null} */
let drawnStep = null;
let resting = 0;

/** @param {Desk} desk */
export function startButton(desk) {
  const start = async () => {
    const { event } = desk.connection.pages;
    const unfinished = !event.final && !(event.round === event.rounds && event.stage === "over");
    const { when, frozen_after: frozen } = event.rankings.viewer;
    const sure = await desk.dialogs.confirm(t("ceremony.question"), t("ceremony.start"), [
      ...warnings(unfinished ? [t("ceremony.unfinished")] : []),
      h("p", null, t("ceremony.help")),
      h("p", null, t(when === "final" || frozen ? "ceremony.secret" : "ceremony.open")),
    ]);
    if (sure) await desk.act({ type: "reveal_prizes", step: 0 });
  };
  return button(t("ceremony.reveal"), start, { disabled: desk.unsaved.size > 0 });
}

/** The buttons come first and keep their places, so that a second click never lands on another. @param {Desk} desk */
export function ceremonyCard(desk) {
  const { ceremony, "director/ceremony": steps } = desk.connection.pages;
  if (!steps) return null;
  restAfterStep(desk, steps.step);
  const move = (/** @type {string} */ words, /** @type {number | null} */ step, kind = "") =>
    button(words, () => desk.act({ type: "reveal_prizes", step, was: steps.step }), {
      class: kind,
      // Not `disabled`, which would take the keyboard's focus away between two prizes.
      ...((step === null || resting || !desk.connection.online) && { "aria-disabled": "true", onclick: null }),
    });
  const end = async () => {
    const early = warnings([t("ceremony.left", { count: steps.left })]);
    if (!steps.left || (await desk.dialogs.confirm(t("ceremony.end_question"), t("ceremony.end"), early)))
      await desk.act({ type: "reveal_prizes", step: null });
  };
  const projector = projectorAddress(desk);
  return card(
    t("ceremony.title"),
    h("div", { class: "steps" }, move(t("ceremony.back"), steps.back), move(t("ceremony.next"), steps.next, "primary")),
    h("div", { class: "stack", role: "status" }, showing(desk, ceremony?.awards[0])),
    note(steps.left ? t("ceremony.left", { count: steps.left }) : t("ceremony.over")),
    row(button(t("ceremony.end"), end), projector && link(projector, t("setup.projector.open"))),
  );
}

/** A press just after a step is a double click, or another director's for the same prize. @param {Desk} desk @param {number | null} step */
function restAfterStep(desk, step) {
  if (step === drawnStep) return;
  drawnStep = step;
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = 0;
    desk.redraw();
  }, REST_MS);
}

/** @param {Desk} desk @param {Api.PrizeAward | undefined} award */
function showing(desk, award) {
  if (!award) return h("p", null, t("ceremony.none_yet"));
  const names = award.winners.map(({ id }) => sideText(desk, [id]));
  return [
    h("h3", null, `${prizeList(award.prizes[0])} · ${prizeTitle(award)}`),
    h("p", null, joinNames(names, "; ")),
    h("p", null, prizeText(award), award.by_lot && ` · ${t("prizes.by_lot")}`),
  ];
}
