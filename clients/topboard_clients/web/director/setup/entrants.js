// The list of entrants, and the details of each.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { addingBox, entrantCell, MOST_SHOWN, membersCard } from "./entry_list.js";
import { Fields } from "./fields.js";
import { draftForm, submit } from "./forms.js";
import { qualifiers } from "./qualifiers.js";

/** @typedef {import("../desk.js").Desk} Desk */

const SEARCHED_FROM = 20;

/** @param {Desk} desk */
export function entrantsView(desk) {
  const list = desk.query("entry-list");
  if (!list) return note(t("setup.working"));
  const state = draftOf(desk, "entrants", { find: "" });
  const find = state.get("find").trim().toLowerCase();
  /** @type {Api.Entrant[]} */
  const found = list.entrants.filter(({ id, team, club, players }) =>
    [id, team, club, ...players.flatMap(Object.values)].join(" ").toLowerCase().includes(find),
  );
  const item = (/** @type {Api.Entrant} */ entrant) => {
    const open = state.get("open") === entrant.id;
    const close = () => state.clear("open");
    const onclick = () => (open ? close() : state.set("open", entrant.id));
    return h(
      "li",
      { key: entrant.id },
      h(
        "button",
        { "aria-expanded": open, onclick },
        h("b", null, entrant.id),
        " ",
        h("span", null, entrantCell(entrant)),
      ),
      open && editor(desk, entrant, list, close),
    );
  };
  return [
    card(
      t("setup.tab.entrants"),
      note(t(list.entrants.length ? "setup.entrants.hint" : "setup.entrants.none")),
      list.entrants.length > SEARCHED_FROM && new Fields(state, "entrants").text("find", { type: "search" }),
      h("ul", { class: "entrants" }, found.slice(0, MOST_SHOWN).map(item)),
      found.length > MOST_SHOWN && note(t("setup.entrants.more", { count: found.length - MOST_SHOWN })),
    ),
    card(
      t("setup.entries"),
      desk.connection.pages.event.seated > 0 && note(t("setup.entries.seated")),
      addingBox(desk),
      qualifiers(desk),
    ),
    membersCard(desk, list.members.length),
  ];
}

/**
 * @param {Desk} desk
 * @param {Api.Entrant} entrant
 * @param {Api.FieldList} list
 * @param {() => void} close
 */
function editor(desk, entrant, list, close) {
  const size = { pairs: 2, individual: 1, teams: Math.min(12, Math.max(4, entrant.players.length + 2)) }[list.form];
  const players = Array.from({ length: Math.max(size, entrant.players.length) }, (_, at) => ({
    name: entrant.players[at]?.name ?? "",
    member: entrant.players[at]?.member ?? "",
  }));
  const draft = draftOf(desk, `entrant/${entrant.id}`, {
    ...entrant,
    players,
    categories: entrant.categories.join(", "),
  });
  const fields = new Fields(draft, "entrant");
  const done = () => {
    draft.clear();
    close();
  };
  /** @type {Api.NewCommand} */
  const removal = { type: "remove_entrants", entrants: [entrant.id] };
  const save = async () => {
    const edited = entrantOf(draft.merged());
    const renumbered = edited.id !== entrant.id;
    if (renumbered && list.entrants.some(({ id }) => id === edited.id)) {
      return desk.say(t("setup.entrant.taken", { id: edited.id }), "bad");
    }
    if (!(await desk.act({ type: "set_entrants", entrants: [edited] }))) return;
    if (renumbered) await desk.act(removal);
    done();
  };
  const lookUp = (/** @type {number} */ at) => () => {
    const bare = (/** @type {string} */ number) => number.replace(/\s/g, "").replace(/^0+/, "").toLowerCase();
    const known = list.members.find(({ member }) => bare(member) === bare(draft.get(`players.${at}.member`)));
    if (known) draft.set(`players.${at}.name`, known.name);
  };
  const amount = { step: "any" };
  const { seated } = desk.connection.pages.event;
  return draftForm(
    draft,
    save,
    grid(
      !seated && fields.text("id", { required: true, maxlength: 64, pattern: "\\S+" }),
      list.form === "teams" && fields.text("team"),
    ),
    players.map((_, at) =>
      grid(
        fields.text(`players.${at}.name`, { label: t("setup.entrant.player", { number: at + 1 }) }),
        fields.text(`players.${at}.member`, {
          label: t("setup.entrant.member", { number: at + 1 }),
          onchange: lookUp(at),
        }),
      ),
    ),
    grid(
      fields.text("club", { words: "event.club" }),
      fields.text("categories", { hint: true }),
      fields.text("field", { hint: true }),
      fields.number("handicap", -1e6, 1e6, amount),
      fields.number("carry_over", -1e6, 1e6, amount),
      desk.connection.pages.event.method === "matchpoints" &&
        fields.number("carry_over_percent", 0, 100, { ...amount, hint: true }),
      fields.number("carry_over_boards", 0, 10_000, { ...amount, hint: true }),
    ),
    fields.tick("ranked"),
    row(
      submit(t("setup.save"), draft),
      button(t("setup.cancel"), done),
      button(t("setup.entrant.remove"), async () => (await desk.act(removal)) && done()),
    ),
  );
}

/** @param {import("./draft.js").Typed} typed */
function entrantOf(typed) {
  const parts = typed.categories.split(",").map((/** @type {string} */ each) => each.trim());
  return {
    ...typed,
    id: String(typed.id),
    players: typed.players.filter((/** @type {Api.Player} */ { name, member }) => name.trim() || member.trim()),
    categories: parts.filter(Boolean),
    field: typed.field?.trim() || null,
    handicap: typed.handicap ?? 0,
    carry_over: typed.carry_over ?? 0,
    carry_over_boards: typed.carry_over_boards ?? 0,
  };
}
