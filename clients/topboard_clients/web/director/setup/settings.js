// The event's name, date, club and form.

import { remember } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid, note, row } from "../../ui/layout.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, settleUnsaved, submit } from "./forms.js";
import { METHODS } from "./scoring.js";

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

/** @param {Desk} desk */
export function formCard(desk) {
  const stages = desk.query("stages");
  if (!stages) return null;
  const { form } = desk.connection.pages.event;
  if (stages.begun) {
    return card(
      t("setup.event.form"),
      h("p", null, t(`setup.event.form.${form}`)),
      note(t("setup.event.form.settled")),
    );
  }
  const draft = draftOf(desk, "form", { form });
  const change = async () => {
    if (!(await settleUnsaved(desk))) return;
    if (!(await desk.act({ type: "change_form", form: draft.get("form") }, { preview: true }))) return;
    remember(`wishes:${desk.connection.tournament}`, null); // a template's usual movement was for the old form
    draft.clear();
    desk.say(t("setup.saved"), "good");
  };
  return card(
    t("setup.event.form"),
    draftForm(
      draft,
      change,
      new Fields(draft, "event").radios("form", Object.keys(METHODS), { label: t("setup.event.form.who") }),
      note(t("setup.event.form.hint")),
      row(submit(t("setup.event.form.change"), draft, draft.differs)),
    ),
  );
}
