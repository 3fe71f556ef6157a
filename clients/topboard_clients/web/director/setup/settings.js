// The event's name, date and club.

import { t } from "../../lib/language.js";
import { card, grid } from "../../ui/layout.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { savedForm } from "./forms.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk */
export function eventCard(desk) {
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
