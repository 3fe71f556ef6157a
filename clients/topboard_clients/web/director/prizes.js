// The prizes: listing them, their winners, and the ceremony.

import { h } from "../lib/dom.js";
import { ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { card, link, row, warnings } from "../ui/layout.js";
import { prizeTables } from "../ui/prizes.js";
import { ceremonyCard, startButton } from "./ceremony.js";
import { awaiting } from "./parts.js";
import { prizeForm } from "./prize_form.js";
import { sheetAddress } from "./setup/printing.js";

const MOST_NAMED = 12; // half the field may be level after the first board

/** @type {import("./desk.js").View} */
export const prizesView = {
  id: "prizes",
  pages: () => ["ceremony"],
  draw(desk) {
    const known = desk.known("prizes");
    const { answer } = known;
    const running = desk.connection.pages.ceremony?.running;
    return h(
      "div",
      { class: "setup home prizes", key: "prizes" },
      running ? ceremonyCard(desk) : answer ? prizeForm(desk, answer) : awaiting(known),
      answer && answer.prizes.length > 0 && winnersCard(desk, answer, !running),
    );
  },
};

/** @param {import("./desk.js").Desk} desk @param {Api.PrizeList} answer @param {boolean} mayStart */
function winnersCard(desk, answer, mayStart) {
  const { event } = desk.connection.pages;
  return card(
    t("prizes.winners"),
    row(link(sheetAddress(desk, "prizes"), t("prizes.print")), mayStart && startButton(desk)),
    warnings([ruleText(event.rankings.director)].filter(Boolean)),
    prizeTables(event, answer, MOST_NAMED),
  );
}
