// Every change to a result, a match, the seating or names, newest first, with who made it and when.

import { h } from "../lib/dom.js";
import { joinNames } from "../lib/entrants.js";
import { figure, t } from "../lib/language.js";
import { button, field, withValue } from "../ui/widgets.js";
import { awaiting, timeText } from "./parts.js";
import { resultWords, seatedWords, slotText } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

const STEP = 50;
const MOST_LISTED = 8;

/** @type {Record<string, string>} */
const filters = { round: "", table: "", board: "" };
let count = STEP;

/** @type {import("./desk.js").Tab} */
export const historyTab = { id: "history", title: () => t("history.title"), pages: () => [], view };

/** @param {Desk} desk */
function view(desk) {
  const known = desk.known("changes", { ...filters, count });
  const { answer } = known;
  const boxes = Object.keys(filters).map((name) => {
    const oninput = withValue((value) => {
      filters[name] = name === "table" ? value.trim() : value.replace(/\D/g, "");
      desk.redraw();
    });
    return field(t(`desk.${name}`), name, {
      value: filters[name],
      maxlength: name === "table" ? 64 : 4,
      oninput,
    });
  });
  const rows = answer ? merged(desk, answer) : [];
  const earlier = () => {
    count += STEP;
    desk.redraw();
  };
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row filters" }, boxes),
    !answer && awaiting(known),
    answer && rows.length === 0 && h("p", { class: "muted" }, t("history.none")),
    h("ul", { class: "stack plain" }, rows),
    answer?.more && h("div", { key: "more" }, button(t("history.earlier"), earlier)),
  );
}

/** Names take their places among the other changes by their times. @param {Desk} desk @param {Api.LatestChanges} answer */
function merged(desk, { changes, names, more }) {
  const left = [...names];
  const rows = changes.flatMap((change) => {
    const later = left.splice(0, left.filter(({ at }) => at > change.at).length);
    return [...later.map((each) => naming(desk, each)), item(desk, change)];
  });
  return more ? rows : [...rows, ...left.map((each) => naming(desk, each))];
}

/** @param {Desk} desk @param {Api.Naming} naming */
function naming(desk, { version, at, table, entrant, before, after }) {
  const words = (/** @type {Api.Player[]} */ players) =>
    joinNames(players.map(({ name, member }) => [name, member && `(${member})`].filter(Boolean).join(" ")));
  const where = `${t("names")}: ${t(`entrant.${desk.connection.pages.event.form}`, { id: entrant })}`;
  const back = () => desk.act({ type: "give_names", entrant, players: before });
  return h(
    "li",
    { class: "matter", key: version },
    h("div", null, byline(at, table), line([where, words(before), words(after)])),
    before.length > 0 && button(t("history.names_back"), back, { class: "small" }),
  );
}

/** @param {number} at @param {string} table empty for the director */
function byline(at, table) {
  return h("p", null, `${timeText(at)} · ${table ? t("table", { table }) : t("desk.title")}`);
}

/** @param {(string | null)[]} words where, and what it was before and after */
function line([where, before, after]) {
  return h(
    "p",
    null,
    h("span", { class: "muted where" }, where),
    before && [h("del", null, before), " → "],
    h("b", null, after || "–"),
  );
}

/**
 * @param {Desk} desk
 * @param {Api.ChangeView} change
 */
function item(desk, { version, by, at, may_undo, results, seating, matches }) {
  const all = [
    ...results.map(({ before, after, ...slot }) => [slotText(slot), before && resultWords(before), resultWords(after)]),
    ...seating.map(({ before, after, ...place }) => [
      t("history.table", place),
      seatedWords(before),
      seatedWords(after),
    ]),
    ...matches.map((change) => [
      t(`history.${change.kind}`, { teams: change.teams.join(" – ") }),
      ...(change.kind === "total"
        ? [change.before, change.after].map((total) => total && totalWords(total, change.teams))
        : [change.before, change.after].map(rulingWords)),
    ]),
  ];
  return h(
    "li",
    { class: "matter", key: version },
    h(
      "div",
      null,
      byline(at, by === "table" ? results[0].table : ""),
      all.slice(0, MOST_LISTED).map(line),
      all.length > MOST_LISTED && h("p", { class: "muted" }, t("desk.more", { count: all.length - MOST_LISTED })),
    ),
    may_undo &&
      button(t("history.undo"), () => desk.act({ type: "undo", version }, { preview: true }), { class: "small" }),
  );
}

/** @param {Api.MatchTotal} total @param {string[]} teams in the order that they are named */
function totalWords({ home, home_imps, away_imps, segment, deleted }, teams) {
  if (deleted) return "";
  const imps = home === teams[0] ? [home_imps, away_imps] : [away_imps, home_imps];
  return `${segment ? `${t("match.segment", { segment })}: ` : ""}${imps.map(figure).join("–")}`;
}

/** @param {Api.MatchRuling} ruling */
function rulingWords({ reason, winner, ...parts }) {
  const said = Object.entries({ ...parts, winner: winner ? [winner] : [] }).flatMap(([name, given]) => {
    const teams = Array.isArray(given) ? given : Object.entries(given).map(([id, value]) => `${id} (${figure(value)})`);
    return teams.length ? `${t(`match.ruling.${name}`)}: ${teams.join(", ")}` : [];
  });
  return [...said, reason].filter(Boolean).join(" · ");
}
