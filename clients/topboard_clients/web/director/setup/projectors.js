// Each projector's link, and what it shows.

import { h } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { listName } from "../../shared/lists.js";
import { act, asked } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { button, card, form, grid, link, note, row, savedForm, submit } from "./parts.js";
import { addressOf } from "./printing.js";

/** @typedef {import("./asking.js").Desk} Desk */

const MAIN = "main";
const TEAM_PANELS = ["matches", "cross_table", "bracket"];

/** @param {Desk} desk @param {string} [name] */
export function projectorAddress(desk, name = MAIN) {
  const key = asked(desk, "codes")?.projector;
  const fragment = new URLSearchParams({ t: desk.line.tournament, key, ...(name === MAIN ? {} : { name }) });
  return key && `${addressOf(desk)}/projector#${fragment}`;
}

/** @param {Desk} desk */
export function projectorCards(desk) {
  const { projectors } = desk.line.pages;
  if (!projectors) return note("working");
  const draft = draftOf(desk, "projector");
  const add = async () => {
    const name = draft.get("name").trim();
    if (Object.hasOwn(projectors, name) || (await act(desk, { type: "set_projector", name, programme: {} })))
      draft.clear();
  };
  const name = new Fields(draft, "projector").text("name", { required: true, maxlength: 64, hint: true });
  return [
    ...Object.entries(projectors).map(([each, programme], at) => projectorCard(desk, each, programme, at)),
    card("projector.another", form(draft, add, grid(name), row(submit("projector.add", draft)))),
  ];
}

/** @param {Desk} desk @param {string} name @param {Record<string, any>} programme @param {number} at */
function projectorCard(desk, name, programme, at) {
  const draft = draftOf(desk, `projector/${name}`, programme);
  const fields = new Fields(draft, `projector${at}`);
  const teams = desk.line.pages.event.form === "teams";
  const panels = ["ranking", "seating", ...(teams ? TEAM_PANELS : []), "clock", "announcements", "qr"];
  const entrants = asked(desk, "entry-list")?.entrants ?? [];
  const fieldNames = entrants.flatMap((/** @type {any} */ each) => each.field ?? []);
  const lists = new Set(["ranking", ...fieldNames, ...(desk.line.pages.lists?.lists ?? []), ...programme.lists]);
  const options = [...lists].map((list) => /** @type {[string, string]} */ ([list, listName(list)]));
  const address = projectorAddress(desk, name);
  const title = name === MAIN ? t("setup.projector.main") : name;
  return h(
    "section",
    { class: "card stack", key: name, "aria-label": title },
    h("h2", null, title),
    row(
      address && link(address, t("setup.projector.open")),
      name !== MAIN && button("remove", () => act(desk, { type: "set_projector", name, programme: null })),
    ),
    h("code", null, address),
    savedForm(
      desk,
      draft,
      () => act(desk, { type: "set_projector", name, programme: draft.merged() }),
      fields.several("panels", panels, { words: "projector.panels" }),
      note("projector.panels.hint"),
      lists.size > 1 && fields.several("lists", options, { words: "projector.lists" }),
      grid(fields.number("seconds", 3, 600, { words: "projector.seconds", required: true })),
      fields.tick("qr", { words: "projector.qr" }),
    ),
  );
}
