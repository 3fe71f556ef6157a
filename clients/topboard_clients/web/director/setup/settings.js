// The settings, a topic at a time.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { savedForm } from "./forms.js";
import { networkCard } from "./printing.js";
import { projectorCards } from "./projectors.js";
import { revealCard } from "./reveal.js";
import { scoringCards } from "./scoring.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @type {Record<string, (desk: Desk) => import("../../lib/dom.js").Child>} */
const TOPICS = {
  rules: scoringCards,
  reveal: revealCard,
  projectors: projectorCards,
  network: networkCard,
  event: eventCard,
};

/** @param {Desk} desk */
export function settingsView(desk) {
  const state = draftOf(desk, "settings", { topic: "rules" });
  const topic = state.get("topic");
  const pick = (/** @type {string} */ name) =>
    button(t(`setup.${name}`), () => state.set("topic", name), { "aria-pressed": name === topic });
  return [
    h("div", { class: "row", role: "group", "aria-label": t("setup.tab.settings") }, Object.keys(TOPICS).map(pick)),
    h("div", { class: "stack", key: topic }, TOPICS[topic](desk)),
  ];
}

/** @param {Desk} desk */
function eventCard(desk) {
  const draft = draftOf(desk, "event", desk.connection.pages.event);
  const fields = new Fields(draft, "event");
  return card(
    t("setup.event"),
    savedForm(
      desk,
      draft,
      () => desk.act({ type: "describe", ...draft.nested() }),
      grid(
        fields.text("name", { required: true, maxlength: 200 }),
        fields.text("date", { type: "date" }),
        fields.text("club"),
      ),
    ),
  );
}
