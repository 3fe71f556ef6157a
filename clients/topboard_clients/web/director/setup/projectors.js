// Each projector's link, and what it shows.

import { queryString } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { listName } from "../../lib/lists.js";
import { card, grid, link, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, submit } from "./forms.js";
import { addressOf } from "./network.js";

/** @typedef {import("../desk.js").Desk} Desk */

const MAIN = "main";
const TEAM_PANELS = ["matches", "cross_table", "bracket"];

/** @param {Desk} desk @param {string} [name] */
export function projectorAddress(desk, name = MAIN) {
  const key = desk.query("codes")?.projector;
  const fragment = queryString({ t: desk.connection.tournament, key, name: name === MAIN ? "" : name });
  return key && `${addressOf(desk)}/projector#${fragment}`;
}

/** @param {Desk} desk */
export function projectorCards(desk) {
  const { projectors } = desk.connection.pages;
  if (!projectors) return note(t("setup.working"));
  const draft = draftOf(desk, "projector");
  const add = async () => {
    const name = draft.get("name").trim();
    if (Object.keys(projectors).includes(name) || (await desk.act({ type: "set_projector", name, programme: {} })))
      draft.clear();
  };
  const name = new Fields(draft, "projector").text("name", { required: true, maxlength: 64, hint: true });
  return [
    ...Object.entries(projectors).map(([each, programme], at) => projectorCard(desk, each, programme, at)),
    card(t("setup.projector.another"), draftForm(draft, add, grid(name), row(submit(t("setup.projector.add"), draft)))),
  ];
}

/** @param {Desk} desk @param {string} name @param {Api.Programme} programme @param {number} at */
function projectorCard(desk, name, programme, at) {
  const draft = draftOf(desk, `projector/${name}`, programme);
  const fields = new Fields(draft, `projector${at}`);
  const teams = desk.connection.pages.event.form === "teams";
  const panels = ["ranking", "seating", ...(teams ? TEAM_PANELS : []), "clock", "announcements", "qr"];
  const entrants = desk.query("entry-list")?.entrants ?? [];
  const fieldNames = entrants.flatMap((each) => each.field ?? []);
  const lists = new Set(["ranking", ...fieldNames, ...(desk.connection.pages.lists?.lists ?? []), ...programme.lists]);
  const options = [...lists].map((list) => /** @type {[string, string]} */ ([list, listName(list)]));
  const address = projectorAddress(desk, name);
  const title = name === MAIN ? t("setup.projector.main") : name;
  return h(
    "section",
    { class: "card stack", key: name, "aria-label": title },
    h("h2", null, title),
    row(
      address && link(address, t("setup.projector.open")),
      name !== MAIN && button(t("setup.remove"), () => desk.act({ type: "set_projector", name, programme: null })),
    ),
    h("code", null, address),
    savedForm(
      desk,
      draft,
      () => desk.act({ type: "set_projector", name, programme: draft.merged() }),
      fields.several("panels", panels, { words: "projector.panels" }),
      note(t("setup.projector.panels.hint")),
      lists.size > 1 && fields.several("lists", options, { words: "projector.lists" }),
      grid(fields.number("seconds", 3, 600, { words: "projector.seconds", required: true })),
      fields.tick("qr", { words: "projector.qr" }),
    ),
  );
}
