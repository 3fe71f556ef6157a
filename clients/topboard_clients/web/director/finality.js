// Making the results final, and reopening them.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { warnings } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { bridgewebsAhead } from "./bridgewebs.js";
import { itemText } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

const UNDECIDED = ["match_tied", "bracket_conflict"];

/** @param {Desk} desk */
export async function makeFinal(desk) {
  const { event, "director/attention": list } = desk.connection.pages;
  const undecided = (list?.items ?? []).filter(({ code }) => UNDECIDED.includes(code));
  const { when, frozen_after: frozen } = event.rankings.viewer;
  const spoils = (when === "final" || frozen) && (await desk.ask("prizes"))?.prizes.length;
  const sure = await desk.dialogs.confirm(t("final.question"), t("final.make"), [
    ...warnings(undecided.map((item) => `${itemText(item)} ${t(`final.${item.code}`)}`)),
    ...warnings(event.round < event.rounds ? [t("final.early", event)] : []),
    ...warnings(spoils ? [t("final.prizes")] : []),
    h("p", null, t("final.help")),
    ...(await bridgewebsAhead(desk)),
  ]);
  return sure && desk.act({ type: "make_final" }, { anyway: { outstanding: { force: true } } });
}

/** @param {Desk} desk */
export function finalityCard(desk) {
  const { final } = desk.connection.pages.event;
  return h(
    "section",
    { class: "card row spread", key: "finality" },
    h("h2", null, t(final ? "final.is" : "final.not_yet")),
    final
      ? button(t("final.reopen"), () => desk.act({ type: "reopen" }))
      : button(t("final.make"), () => makeFinal(desk)),
  );
}
