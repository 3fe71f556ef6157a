// Who has a key to the club: inviting, and revoking.

import { isLocal } from "../../lib/address.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid, note, row, warnings } from "../../ui/layout.js";
import { button, radioOption } from "../../ui/widgets.js";
import { picture } from "../devices.js";
import { awaiting } from "../parts.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { draftForm, submit } from "../setup/forms.js";
import { addressOf } from "../setup/network.js";
import { confirmGrave, copyBox, dayText, entries, entry, titled } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const ROLES = ["owner", "director", "scorer", "reader"];

/** @type {import("../desk.js").View} */
export const staffView = {
  id: "staff",
  shown: (desk) => desk.may("owner"),
  pages: () => [],
  draw: (desk) => h("div", { class: "setup home", key: "staff" }, inviteCard(desk), staffCard(desk)),
};

/** @param {Desk} desk */
function inviteCard(desk) {
  const draft = draftOf(desk, "invitation", { name: "", role: "director" });
  const option = (/** @type {string} */ role) =>
    radioOption(role, titled(t(`office.role.${role}`), [t(`office.role.${role}.hint`)]), {
      name: "role",
      checked: draft.get("role") === role,
      onchange: () => draft.set("role", role),
    });
  return card(
    t("office.staff.new"),
    draftForm(
      draft,
      async () => (await invite(desk, draft.get("name"), draft.get("role"))) && draft.clear(),
      grid(new Fields(draft, "staff").text("name", { required: true, maxlength: 200, hint: true })),
      h("div", { class: "options", role: "radiogroup", "aria-label": t("office.role") }, ROLES.map(option)),
      row(submit(t("office.staff.invite"), draft)),
    ),
  );
}

/** Makes a key, and shows it this once. @param {Desk} desk @param {string} name @param {string} role */
export async function invite(desk, name, role, api = desk.api) {
  const made = await desk.attempt(() => api.ask("POST club/staff", {}, { name, role }));
  if (!made) return false;
  desk.dialogs.show(t("office.staff.key_for", { name }), (close) => [
    ...warnings([t("office.staff.once")]),
    ...(role === "reader"
      ? [copyBox(desk, t("office.staff.key"), made.key), note(t("office.staff.key.help"))]
      : invitation(desk, made.key)),
    h("div", { class: "row actions", key: "done" }, button(t("office.done"), close, { class: "primary" })),
  ]);
  return true;
}

/** @param {Desk} desk @param {string} key */
function invitation(desk, key) {
  const address = addressOf(desk);
  const href = `${address}/director#${new URLSearchParams({ key })}`;
  const src = !isLocal(address) && picture(desk, href);
  return [
    h("p", { key: "help" }, t(isLocal(address) ? "office.staff.link.local" : "office.staff.link.help")),
    src && h("img", { class: "qr", src, alt: t("print.qr") }),
    copyBox(desk, t("office.staff.link"), href),
  ];
}

/** @param {Desk} desk */
function staffCard(desk) {
  const known = desk.aboutClub("club/staff");
  const staff = known.answer?.staff;
  const line = (/** @type {Api.StaffView} */ each) => {
    const invited = { day: dayText(each.invited), name: each.invited_by };
    const when = t(each.invited_by ? "office.staff.invited_by" : "office.staff.invited", invited);
    return entry(
      each.id,
      titled(each.name, [t(`office.role.${each.role}`), when]),
      button(t("office.staff.revoke"), () => revoke(desk, each), { class: "small danger" }),
    );
  };
  return card(
    t("view.staff"),
    !staff ? awaiting(known) : staff.length ? entries(staff.map(line)) : note(t("office.staff.none")),
    note(t("office.staff.server")),
  );
}

/** @param {Desk} desk @param {Api.StaffView} staff */
async function revoke(desk, { id, name }) {
  const more = [
    ...warnings(name === desk.who?.name ? [t("office.staff.own")] : []),
    note(t("office.staff.revoke.help")),
  ];
  const sure = await confirmGrave(desk, t("office.staff.revoke.question", { name }), t("office.staff.revoke"), more);
  if (sure) await desk.changeClub({ type: "revoke_staff", staff: id });
}
