// Unlisting, archiving and deleting one event.

import { eventLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, note, row } from "../../ui/layout.js";
import { button, check } from "../../ui/widgets.js";
import { bridgewebsRemains } from "../bridgewebs.js";
import { addressOf } from "../setup/network.js";
import { confirmGrave, copyBox } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** For the open event's settings. @param {Desk} desk */
export function filingCard(desk) {
  const event = desk.aboutClub("club/events/{event}", { event: desk.connection.tournament }).answer;
  if (!event) return null;
  const remove = async () => (await deleteEvent(desk, event)) && location.reload();
  return card(
    t("office.event.more"),
    filingControls(desk, event),
    row(button(t("office.event.delete"), remove, { class: "danger" })),
  );
}

/** @param {Desk} desk @param {Api.ClubEvent} event */
export function filingControls(desk, event) {
  const tick = (/** @type {"unlisted" | "archived"} */ name) => {
    const onchange = async (/** @type {Event} */ { target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      const wanted = box.checked;
      if (!(await desk.changeClub({ type: "file_event", event: event.id, [name]: wanted }))) box.checked = !wanted;
    };
    const box = check(t(`office.event.${name}`), name, { defaultChecked: event[name], onchange });
    return h("div", { key: name }, box, note(t(`office.event.${name}.hint`)));
  };
  const link = event.unlisted && addressOf(desk) + eventLink(event.id);
  return [
    tick("unlisted"),
    link && copyBox(desk, t("office.event.link"), link),
    tick("archived"),
    ...bridgewebsRemains(desk, event.id),
  ];
}

/** It can be undone, so only an event that tables may be using is asked about. @param {Desk} desk @param {Api.ClubEvent} event */
export async function deleteEvent(desk, { id, name, progress }) {
  const [question, warning] = [t("office.event.delete.question", { name }), note(t("office.event.delete.in_play"))];
  if (progress === "playing" && !(await confirmGrave(desk, question, t("office.event.delete"), warning))) return null;
  return desk.changeClub({ type: "file_event", event: id, deleted: true });
}

/** @param {Desk} desk @param {Api.ClubEvent} event */
export function undelete(desk, { id }) {
  return desk.changeClub({ type: "file_event", event: id, deleted: false });
}
