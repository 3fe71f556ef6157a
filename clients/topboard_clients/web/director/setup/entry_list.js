// Bringing in entrants and members: typed, pasted or from a file. A preview always comes first.

import { h } from "../../lib/dom.js";
import { joinNames, listTitle } from "../../lib/entrants.js";
import { formatNumber, t } from "../../lib/language.js";
import { cappedTable, card, folded, note, row, warnings } from "../../ui/layout.js";
import { button, fileButton, TABLE_FILES } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("./draft.js").Draft} Draft */
export const MOST_SHOWN = 200;

/** @param {Api.Entrant} entrant */
export function entrantCell(entrant) {
  const { team, players, club, categories, field, handicap, carry_over, carry_over_percent: percent, ranked } = entrant;
  const names = joinNames(players.map(({ name, member }) => [name, member && `(${member})`].filter(Boolean).join(" ")));
  const details = [
    team && names,
    club,
    listTitle(field),
    ...categories,
    handicap && `${t("setup.entrant.handicap")} ${formatNumber(handicap)}`,
    carry_over && `${t("setup.entrant.carry_over")} ${formatNumber(carry_over)}`,
    typeof percent === "number" && `${t("setup.entrant.carry_over")} ${t("percent", { value: formatNumber(percent) })}`,
    !ranked && t("setup.entrants.unranked"),
  ].filter(Boolean);
  return [
    team || names ? h("bdi", null, team || names) : h("span", { class: "muted" }, t("setup.entrants.nameless")),
    details.length > 0 && h("small", null, details.join(" · ")),
  ];
}

/** The box for names, without a heading. @param {Desk} desk */
export function addingBox(desk) {
  const draft = draftOf(desk, "entries");
  const read = (/** @type {Blob} */ body, file = "") =>
    desk.attempt(async () => {
      draft.clear("preview");
      draft.set("preview", await desk.api.ask("POST previews/entries", { file }, body));
    });
  const placeholder = t(`setup.entries.example.${desk.connection.pages.event.form}`);
  return h(
    "div",
    { class: "stack", key: "adding" },
    new Fields(draft, "entries").lines("text", { placeholder, after: () => draft.clear("preview") }),
    row(
      button(t("setup.entries.read"), () => read(new Blob([draft.get("text")])), {
        disabled: !draft.get("text")?.trim(),
      }),
      fileButton(t("setup.entries.file"), TABLE_FILES, (file) => read(file, file.name)),
    ),
    draft.get("preview") && preview(desk, draft),
  );
}

/** Whether names have been typed or read, and not yet added. @param {Desk} desk */
export function namesAreWaiting(desk) {
  const draft = draftOf(desk, "entries");
  return Boolean(draft.get("text")?.trim() || draft.get("preview"));
}

/** @param {Desk} desk @param {Draft} draft */
function preview(desk, draft) {
  /** @type {Api.EntryList} */
  const { entrants, notes, replaces } = draft.get("preview");
  const named = replaces.filter((id) => {
    const present = desk.query("entry-list")?.entrants.find((each) => each.id === id);
    return !present || isNamed(present);
  });
  const apply = async () => (await desk.act({ type: "set_entrants", entrants })) && draft.clear();
  return h(
    "div",
    { class: "stack preview", key: "preview" },
    h("h3", null, t("setup.entries.found", { count: entrants.length })),
    cappedTable(
      [t("number"), t("names")],
      entrants.slice(0, MOST_SHOWN).map((each) => [each.id, entrantCell(each)]),
    ),
    warnings([...notes, ...(named.length ? [t("setup.entries.replaces", { numbers: named.join(", ") })] : [])]),
    row(
      button(t("setup.entries.apply"), () => draft.once(apply), { class: "primary" }),
      button(t("setup.cancel"), () => draft.clear("preview")),
    ),
  );
}

/** @param {Api.Entrant} entrant */
export function isNamed({ team, players }) {
  return Boolean(team) || players.length > 0;
}

/** @param {Desk} desk @param {number} count of those stored */
export function membersCard(desk, count) {
  const draft = draftOf(desk, "members");
  const read = (/** @type {Blob} */ body, file = "") =>
    desk.attempt(async () => {
      draft.clear("preview");
      draft.set("preview", await desk.api.ask("POST /previews/members", { file }, body));
    });
  /** @type {Api.MemberList} */
  const found = draft.get("preview");
  const apply = async () => (await desk.act({ type: "set_members", members: found.members })) && draft.clear();
  return card(
    t("setup.members"),
    note(t(count ? "setup.members.count" : "setup.members.none", { count })),
    row(fileButton(t("setup.members.file"), TABLE_FILES, (file) => read(file, file.name))),
    folded(
      t("setup.members.paste"),
      new Fields(draft, "members").lines("text"),
      row(button(t("setup.members.read"), () => read(new Blob([draft.get("text")])), { disabled: !draft.get("text") })),
    ),
    found &&
      h(
        "div",
        { class: "stack preview", key: "preview" },
        h("h3", null, t("setup.entries.found", { count: found.members.length })),
        cappedTable(
          [t("number"), t("names"), t("setup.event.club")],
          found.members.slice(0, MOST_SHOWN).map(({ member, name, club }) => [member, name, club]),
        ),
        warnings(found.notes),
        row(
          button(t("setup.members.apply"), () => draft.once(apply), { class: "primary" }),
          button(t("setup.cancel"), () => draft.clear("preview")),
        ),
      ),
  );
}
