// A results file before it is opened: its ranking, the figures that differ from Topboard's, and how it is scored.

import { ApiError, queryString } from "../../lib/api.js";
import { newId } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { joinNames, placeText, scoreText } from "../../lib/entrants.js";
import { language, t } from "../../lib/language.js";
import { cappedTable, folded, grid, note, row, warnings } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { noteTexts, refusalText } from "../wording.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { encodingField } from "./file_layout.js";
import { draftForm, submit } from "./forms.js";
import { finerFields, methodFields, ownTable, scaleField, sectionsField } from "./rule_fields.js";
import { METHODS, PRESETS } from "./scoring.js";

/** @import { Desk } from "../desk.js" */
/** @import { Draft } from "./draft.js" */

const PLACES_SHOWN = 5;
const DIFFERENCES_SHOWN = 200;
const LONGEST_QUERY = 60_000; // the server takes an address of 64 KiB

/** @param {Desk} desk @param {Draft} draft @param {File} file */
export function chooseResults(desk, draft, file) {
  draft.clear();
  rulesOf(desk, draft).clear();
  draft.set("file", file);
  draft.set("id", newId());
  return examine(desk, draft);
}

/** @param {Desk} desk @param {Draft} draft */
export function resultsFile(desk, draft) {
  /** @type {Api.ImportPreview | undefined} */
  const found = draft.get("found");
  const query = queryOf(desk, draft);
  const fresh = draft.get("scored") === queryString(query);
  const open = () =>
    desk.attempt(async () => {
      const { tournament } = await desk.api.ask("POST /imports", query, draft.get("file"));
      draft.clear();
      desk.open(tournament);
    });
  const buttons = [found && submit(t("setup.open.go"), draft, fresh), button(t("setup.cancel"), () => draft.clear())];
  return h(
    "div",
    { class: "stack", key: "file" },
    found && h("div", { class: fresh ? "stack" : "stack outdated", key: "found" }, summary(found, query.name)),
    draft.get("failure") && h("p", { class: "notice bad", role: "alert", key: "failure" }, draft.get("failure")),
    settings(desk, draft, found),
    draftForm(draft, open, row(buttons)),
  );
}

/** The settings that the director has changed, over those that the file was last scored by. @param {Desk} desk @param {Draft} draft */
function rulesOf(desk, draft) {
  return draftOf(desk, "opening rules", draft.get("found")?.rules);
}

/** @param {Desk} desk @param {Draft} draft */
function queryOf(desk, draft) {
  const rules = JSON.stringify(rulesOf(desk, draft).nested());
  const [preset, match_boards, encoding, id] = ["preset", "match_boards", "encoding", "id"].map((path) =>
    draft.get(path),
  );
  return { name: draft.get("file").name, preset, match_boards, encoding, rules, id };
}

/** Score the file by the settings as they stand. @param {Desk} desk @param {Draft} draft */
async function examine(desk, draft) {
  const rules = rulesOf(desk, draft);
  const query = queryOf(desk, draft);
  const asked = queryString(query);
  if (asked === draft.get("asked")) return;
  draft.clear("failure", "asked");
  const awaitsTable = rules.get("matches.scale") === "own_table" && !rules.get("matches.own_table").length;
  if (awaitsTable || asked === draft.get("scored")) return;
  if (asked.length > LONGEST_QUERY) return draft.set("failure", t("setup.open.long_table"));
  draft.set("asked", asked);
  const answer = await desk.api.ask("POST /imports/preview", query, draft.get("file")).catch((error) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
  if (draft.get("asked") !== asked) return; // a later change has overtaken it
  draft.clear("asked");
  if (answer instanceof ApiError) {
    if (answer.details.needs === "match_boards") draft.set("lacks_length", true);
    if (answer.details.needs === "encoding") draft.set("lacks_encoding", true);
    return draft.set("failure", refusalText(answer));
  }
  draft.set("found", answer);
  draft.set("scored", asked);
  // Only a PBN file of match totals leaves the length out.
  if (answer.form === "teams" && !answer.results && !/\.(xml|bws)$/i.test(query.name)) draft.set("lacks_length", true);
  if (answer.differences.length) draft.set("differed", true);
}

/** They are in sight when there is reason to change them. @param {Desk} desk @param {Draft} draft @param {Api.ImportPreview} [found] */
function settings(desk, draft, found) {
  const again = () => examine(desk, draft);
  const length = draft.get("lacks_length") && new Fields(draft, "open").number("match_boards", 1, 200, { hint: true });
  const watched = (/** @type {import("../../lib/dom.js").Child[]} */ ...controls) =>
    h("div", { class: "stack", key: "settings", onchange: again }, ...controls);
  const encoding = encodingField(draft);
  if (!found) return watched(grid(length, draft.get("lacks_encoding") && encoding));
  const { form, method } = found;
  const fields = new Fields(rulesOf(desk, draft), "rules", "open");
  const byMatches = form === "teams" || found.rules.matches?.pairs_by_vp;
  const presets = [/** @type {[null, string]} */ ([null, t("setup.open.as_file")]), ...PRESETS];
  const controls = [
    grid(
      length,
      isBridgemate(draft.get("file").name) && fields.choice("method", METHODS[form]),
      byMatches && scaleField(fields, form, method),
      new Fields(draft, "rules", "open").choice("preset", presets),
      methodFields(fields, method),
      sectionsField(fields, form),
      encoding,
    ),
    byMatches && ownTable(desk, fields, method, again),
    folded(t("setup.rules.finer"), finerFields(fields, form, method)),
  ];
  const title = t("setup.open.scoring");
  return watched(length || draft.get("differed") ? [h("h3", null, title), ...controls] : folded(title, controls));
}

/** Such a file publishes no figures, and may not say how it is scored. @param {string} file */
function isBridgemate(file) {
  return /\.bws$/i.test(file);
}

/** @param {Api.ImportPreview} found @param {string} file */
function summary(found, file) {
  const called = (/** @type {Api.StandingsRow} */ place) => place.team || joinNames(place.names) || place.id;
  const rows = found.standings.slice(0, PLACES_SHOWN).map((each) => [placeText(each), called(each), scoreText(each)]);
  return [
    h("h3", null, [found.name || file, found.date].filter(Boolean).join(", ")),
    note(t("setup.open.found", found)),
    cappedTable([t("place"), t("names"), t("score")], rows),
    ...warnings(noteTexts(found.notes)),
    ...(found.differences.length ? differences(found) : [!isBridgemate(file) && note(t("setup.open.agrees"))]),
  ];
}

/** @param {Api.ImportPreview} found */
function differences({ differences: all, form, standings }) {
  const short = new Map(standings.map(({ id, team, names }) => [id, form === "teams" ? team : joinNames(names)]));
  const called = (/** @type {string} */ id) => short.get(id) || t(`entrant.${form}`, { id });
  // As many decimals as are compared, so that two figures which differ never look the same.
  const number = (/** @type {number} */ value) =>
    value.toLocaleString(language, { maximumFractionDigits: 3, useGrouping: false }).replace("-", "−");
  const what = (/** @type {Api.Difference} */ { figure, board, round, opponent }) => {
    const kind = figure === "match" && !opponent ? "bye" : figure;
    const words = t(`setup.open.figure.${kind}`, { board, opponent: opponent && called(opponent) });
    return round ? `${words}, ${t("setup.open.figure.round", { round })}` : words;
  };
  const rows = all
    .slice(0, DIFFERENCES_SHOWN)
    .map((each) => [
      each.id,
      [what(each), h("small", { class: "muted" }, called(each.id))],
      number(each.published),
      number(each.topboard),
    ]);
  const heading = (/** @type {string} */ name) => t(`setup.open.${name}`);
  return [
    ...warnings([`${t("setup.open.differences", { count: all.length })} ${t("setup.open.differences.hint")}`]),
    cappedTable([heading("number"), heading("what"), heading("published"), "Topboard"], rows),
    all.length > rows.length && note(t("desk.more", { count: all.length - rows.length })),
  ];
}
