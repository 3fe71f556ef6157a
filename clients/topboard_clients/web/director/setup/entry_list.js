// Bringing in entrants and members: typed, pasted or from a file. A preview always comes first.

import { call } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { joinNames, listTitle } from "../../shared/entrants.js";
import { formatNumber, t } from "../../shared/language.js";
import { act, asked, attempt, own, queryString } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { button, card, fileButton, folded, note, row, TABLE_FILES, table, warnings } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */
/** @typedef {import("./draft.js").Draft} Draft */
/**
 * @typedef {object} Entrant
 * @property {string} id
 * @property {{name: string, member: string}[]} players
 * @property {string} team
 * @property {string} club
 * @property {string | null} field
 * @property {string[]} categories
 * @property {number} carry_over
 * @property {number | null} carry_over_percent
 * @property {number} handicap
 * @property {boolean} ranked
 */

export const MOST_SHOWN = 200;

/** @param {Entrant} entrant */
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
    attempt(desk, async () => {
      draft.clear("preview");
      draft.set("preview", await call(own(desk, `previews/entries?${queryString({ file })}`), desk.key, body));
    });
  const placeholder = t(`setup.entries.example.${desk.line.pages.event.form}`);
  return h(
    "div",
    { class: "stack", key: "adding" },
    new Fields(draft, "entries").lines("text", { placeholder, after: () => draft.clear("preview") }),
    row(
      button("entries.read", () => read(new Blob([draft.get("text")])), { disabled: !draft.get("text")?.trim() }),
      fileButton("entries.file", TABLE_FILES, (file) => read(file, file.name)),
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
  /** @type {{entrants: Entrant[], notes: string[], replaces: string[]}} */
  const { entrants, notes, replaces } = draft.get("preview");
  const named = replaces.filter((id) => {
    const present = asked(desk, "entry-list")?.entrants.find((/** @type {Entrant} */ each) => each.id === id);
    return !present || isNamed(present);
  });
  const apply = async () => (await act(desk, { type: "set_entrants", entrants })) && draft.clear();
  return h(
    "div",
    { class: "stack preview", key: "preview" },
    h("h3", null, t("setup.entries.found", { count: entrants.length })),
    table(
      [t("number"), t("names")],
      entrants.slice(0, MOST_SHOWN).map((each) => [each.id, entrantCell(each)]),
    ),
    warnings([...notes, ...(named.length ? [t("setup.entries.replaces", { numbers: named.join(", ") })] : [])]),
    row(
      button("entries.apply", () => draft.once(apply), { class: "primary" }),
      button("cancel", () => draft.clear("preview")),
    ),
  );
}

/** @param {Entrant} entrant */
export function isNamed({ team, players }) {
  return Boolean(team) || players.length > 0;
}

/** @param {Desk} desk @param {number} count of those stored */
export function membersCard(desk, count) {
  const draft = draftOf(desk, "members");
  const read = (/** @type {Blob} */ body, file = "") =>
    attempt(desk, async () => {
      draft.clear("preview");
      draft.set("preview", await call(`previews/members?${queryString({ file })}`, desk.key, body));
    });
  const found = draft.get("preview");
  const apply = async () => (await act(desk, { type: "set_members", members: found.members })) && draft.clear();
  return card(
    "members",
    note(count ? "members.count" : "members.none", { count }),
    row(fileButton("members.file", TABLE_FILES, (file) => read(file, file.name))),
    folded(
      "members.paste",
      new Fields(draft, "members").lines("text"),
      row(button("members.read", () => read(new Blob([draft.get("text")])), { disabled: !draft.get("text") })),
    ),
    found &&
      h(
        "div",
        { class: "stack preview", key: "preview" },
        h("h3", null, t("setup.entries.found", { count: found.members.length })),
        table(
          [t("number"), t("names"), t("setup.event.club")],
          found.members.slice(0, MOST_SHOWN).map((/** @type {any} */ { member, name, club }) => [member, name, club]),
        ),
        warnings(found.notes),
        row(
          button("members.apply", () => draft.once(apply), { class: "primary" }),
          button("cancel", () => draft.clear("preview")),
        ),
      ),
  );
}
