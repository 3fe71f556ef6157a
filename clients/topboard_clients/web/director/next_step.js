// The one thing to do next, above every view.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { matters } from "./attention.js";
import { bridgewebsStep } from "./bridgewebs.js";
import { publish } from "./draw.js";
import { makeFinal } from "./finality.js";
import { correctionOf, offerCorrection } from "./finals.js";
import { isSeated } from "./parts.js";
import { tableCardsLink } from "./setup/printing.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {{text: string, action: import("../lib/dom.js").Child, urgent?: boolean}} Step
 */

/** @param {Desk} desk @param {string} view the one on screen */
export function nextStepBar(desk, view) {
  const { text, action, urgent } = nextStep(desk, view);
  return h(
    "section",
    { class: urgent ? "next-step urgent" : "next-step", key: "next", "aria-label": t("next.title") },
    h("p", null, text),
    action,
  );
}

/** @param {Desk} desk @param {string} view @returns {Step} */
function nextStep(desk, view) {
  const { event, "director/draft": draft, "director/ceremony": ceremony } = desk.connection.pages;
  const go = (/** @type {string} */ to) => to !== view && h("a", { href: desk.link(to) }, t(`next.go.${to}`));
  const urgent = matters(desk).filter(({ id, tone }) => tone === "bad" && !id.startsWith("draft_ready"));
  if (typeof ceremony?.step === "number" && (event.final || !urgent.length))
    return { text: t("next.ceremony"), action: go("prizes") };
  const correction = correctionOf(desk);
  if (correction && (event.final || !urgent.length)) {
    const action = button(t("correction.open"), () => offerCorrection(desk, correction));
    return { text: t("correction.title"), action, urgent: true };
  }
  if (event.final) return { text: t("final.is"), action: go("files"), ...bridgewebsStep(desk) };
  if (!isSeated(desk)) return { text: t("next.seat"), action: go("draw") };
  if (urgent.length) return { text: urgent[0].text, action: go("room"), urgent: true };
  if (draft)
    return { text: t("next.draft", draft), action: button(t("next.publish", draft), () => publish(desk, draft)) };
  const opening = event.sessions.some(({ first_round }) => first_round === event.round) && !event.knockout;
  if ((event.round === 1 || opening) && event.stage === "waiting")
    return { text: t("next.cards", event), action: tableCardsLink(desk) };
  if (event.round === event.rounds && event.stage === "over") {
    return { text: t("final.all_in"), action: button(t("next.final"), () => makeFinal(desk)) };
  }
  return { text: t(`next.${event.stage}`, event), action: go("results") };
}
