// Bringing in a list of entrants: typed, pasted or from a file. A preview always comes first.

import { h } from "../../lib/dom.js";
import { listTitle } from "../../lib/entrants.js";
import { formatNumber, t } from "../../lib/language.js";
import { namesAndNumbers } from "../../lib/players.js";
import { cappedTable, card, note, row, warnings } from "../../ui/layout.js";
import { button, fileButton, TABLE_FILES } from "../../ui/widgets.js";
import { lateEntry } from "../late_entry.js";
import { clubTabLink, isSeated } from "../parts.js";
import { noteTexts } from "../wording.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { readList } from "./file_layout.js";
import { allMatches, matchesOf } from "./matched_names.js";
import { oneByOne, oneIsWaiting } from "./one_by_one.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("./draft.js").Draft} Draft */
export const MOST_SHOWN = 200;

/** @param {Api.Entrant} entrant */
export function entrantCell(entrant) {
  const { team, players, club, categories, field, handicap, carry_over, carry_over_percent: percent, ranked } = entrant;
  const names = namesAndNumbers(players);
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
  const read = (/** @type {Blob} */ body, file = "") => readEntries(desk, draft, { body, file, renumber: "no" });
  const placeholder = t(`setup.entries.example.${desk.connection.pages.event.form}`);
  return h(
    "div",
    { class: "stack", key: "adding" },
    oneByOne(desk),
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

/**
 * With `ask`, the director first says how the list is to be read.
 * @param {Desk} desk
 * @param {Draft} draft
 * @param {{body: Blob, file: string, renumber: "yes" | "no", layout?: import("./file_layout.js").Layout}} source
 */
async function readEntries(desk, draft, source, ask = false) {
  const { body, layout, ...params } = source;
  if (!ask) draft.clear("preview");
  const read = await readList(
    desk,
    { of: "entries", body, file: params.file },
    (chosen) => desk.api.ask("POST previews/entries", { ...params, ...chosen }, body),
    { layout, ask },
  );
  if (read) draft.set("preview", { ...read.found, source: { ...source, layout: read.layout } });
}

/** Whether names have been typed or read, and not yet added. @param {Desk} desk */
export function namesAreWaiting(desk) {
  const draft = draftOf(desk, "entries");
  return Boolean(draft.get("text")?.trim() || draft.get("preview")) || oneIsWaiting(desk);
}

/** @param {Desk} desk @param {Draft} draft */
function preview(desk, draft) {
  /** @type {Api.EntryList & {source?: Parameters<typeof readEntries>[2]}} */
  const { entrants, notes, replaces, source } = draft.get("preview");
  const present = desk.query("entry-list")?.entrants;
  const { form } = desk.connection.pages.event;
  const people = (/** @type {Api.Entrant} */ { team, players }) => team || players.map(({ name }) => name).join();
  const replaced = (present ?? []).filter((each) => {
    const other = replaces.includes(each.id) && entrants.find(({ id }) => id === each.id);
    return other && isNamed(each) && people(each) !== people(other);
  });
  const apply = async () => {
    const late = isSeated(desk) ? entrants.filter(({ id }) => !replaces.includes(id)) : [];
    const rest = entrants.filter((each) => !late.includes(each));
    if (replaced.length && !(await confirmReplacing(desk, replaced, entrants))) return;
    if (rest.length && !(await desk.act({ type: "set_entrants", entrants: rest }))) return;
    if (!late.length || (await lateEntry(desk, late))) draft.clear();
  };
  const renumber = () => source && readEntries(desk, draft, { ...source, renumber: "yes" });
  const mayRenumber = source?.renumber === "no" && entrants.length > 1 && present?.some(isNamed) && !replaced.length;
  return h(
    "div",
    { class: "stack preview", key: "preview" },
    h("h3", null, t("setup.entries.found", { count: entrants.length })),
    allMatches(draft),
    cappedTable(
      [t("number"), t("names")],
      entrants.slice(0, MOST_SHOWN).map((each) => [each.id, [...entrantCell(each), matchesOf(draft, each.id, form)]]),
    ),
    warnings(noteTexts(notes)),
    warnings(
      replaced.length ? [t("setup.entries.replaces", { numbers: replaced.map(({ id }) => id).join(", ") })] : [],
    ),
    row(
      button(t("setup.entries.apply"), () => draft.once(apply), { class: "primary", disabled: !present }),
      mayRenumber && button(t("setup.entries.renumber"), renumber),
      source && button(t("setup.layout.change"), () => readEntries(desk, draft, source, true)),
      button(t("setup.cancel"), () => draft.clear("preview")),
    ),
  );
}

/** @param {Desk} desk @param {Api.Entrant[]} replaced @param {Api.Entrant[]} entrants */
function confirmReplacing(desk, replaced, entrants) {
  const rows = replaced
    .slice(0, MOST_SHOWN)
    .map((each) => [each.id, entrantCell(each), entrants.filter(({ id }) => id === each.id).flatMap(entrantCell)]);
  return desk.dialogs.confirm(t("setup.entries.replace.question"), t("setup.entries.replace"), [
    note(t("setup.entries.replace.hint")),
    h("div", { class: "setup" }, cappedTable([t("number"), t("preview.before"), t("preview.after")], rows)),
  ]);
}

/** @param {Api.Entrant} entrant */
export function isNamed({ team, players }) {
  return Boolean(team) || players.length > 0;
}

/** The way to the club's register. @param {Desk} desk @param {number} count of those on the event's own list */
export function membersCard(desk, count) {
  return card(
    t("setup.members"),
    note(t("setup.members.register")),
    count > 0 && note(t("setup.members.own", { count })),
    row(h("a", { class: "opener", href: clubTabLink(desk, "people") }, t("setup.members.open"))),
  );
}
