// Every change to a result, a match or the seating, newest first, with who made it and when.

import { h } from "../lib/dom.js";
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
  const earlier = () => {
    count += STEP;
    desk.redraw();
  };
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row filters" }, boxes),
    !answer && awaiting(known),
    answer?.changes.length === 0 && h("p", { class: "muted" }, t("history.none")),
    h(
      "ul",
      { class: "stack plain" },
      answer?.changes.map((change) => item(desk, change)),
    ),
    answer?.more && h("div", { key: "more" }, button(t("history.earlier"), earlier)),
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
  const lines = all
    .slice(0, MOST_LISTED)
    .map(([where, before, after]) =>
      h(
        "p",
        null,
        h("span", { class: "muted where" }, where),
        before && [h("del", null, before), " → "],
        h("b", null, after || "–"),
      ),
    );
  const who = by === "table" ? t("table", { table: results[0].table }) : t("desk.title");
  return h(
    "li",
    { class: "matter", key: version },
    h(
      "div",
      null,
      h("p", null, `${timeText(at)} · ${who}`),
      lines,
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
