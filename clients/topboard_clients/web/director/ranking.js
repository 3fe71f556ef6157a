// The ranking with each place's explanation, and the playing director's mode.

import { h } from "../lib/dom.js";
import { joinNames, listTitle, placeText, ruleText } from "../lib/entrants.js";
import { formatNumber, t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { why } from "../player/why.js";
import { card, cell, table } from "../ui/layout.js";
import { scorecard, scorecardRoute } from "../ui/scorecard.js";
import { button, counting, select, withValue } from "../ui/widgets.js";
import { bracketCard, stageReached } from "./bracket.js";
import { bridgewebsCard } from "./bridgewebs.js";
import { finalityCard } from "./finality.js";
import { awaiting, side, sideText } from "./parts.js";
import { Search } from "./search.js";

/** @typedef {import("./desk.js").Desk} Desk */

const search = new Search();
let list = "";
let after = "";

/** @type {import("./desk.js").View} */
export const rankingView = {
  id: "ranking",
  pages: () => ["reveal"],
  draw(desk) {
    const { final, knockout } = desk.connection.pages.event;
    const shown = [knockout && bracketCard(desk), places(desk)];
    return desk.may("director")
      ? [finalityCard(desk), bridgewebsCard(desk), ...shown, !final && playingCard(desk)]
      : shown;
  },
};

/** @param {Desk} desk */
function places(desk) {
  const rule = desk.connection.pages.event.rankings.director;
  if (rule.when === "final") return h("p", { class: "card" }, ruleText(rule));
  const { round, knockout } = desk.connection.pages.event;
  const byRound = round > 1 && !list.startsWith("session/"); // a session's list counts all of its rounds
  if (!byRound || Number(after) >= round) after = "";
  const known = desk.known("standings", { list, round: after });
  const { answer } = known;
  if (known.error) list = "";
  if (!answer) return awaiting(known);
  const { found, more } = search.among(desk, answer.standings);
  const percents = found.some((place) => place.percent !== null);
  const stages = knockout && !after && !list;
  const headings = [
    `#${t("place")}`,
    t("names"),
    stages ? t("bracket.reached") : `#${t("score")}`,
    ...(percents ? ["#%"] : []),
    "",
  ];
  const rowOf = (/** @type {Api.RankingRow} */ place) =>
    h(
      "tr",
      { key: place.id },
      cell(h("b", null, placeText(place)), "number first"),
      cell([
        side(desk, [place.id], { list }),
        place.substitutes.length > 0 &&
          h("small", { class: "muted" }, " ", t("player.with", { names: joinNames(place.substitutes, ", ") })),
      ]),
      stages ? cell(stageReached(desk, place)) : cell(formatNumber(place.score), percents ? "number roomy" : "number"),
      percents && cell(place.percent === null ? "" : h("b", null, formatNumber(place.percent)), "number"),
      cell(!after && button(t("places.why"), () => explanation(desk, place.id), { class: "small" }), "last"),
    );
  const choose = withValue((name) => {
    list = name;
    desk.redraw();
  });
  const rewind = withValue((value) => {
    after = value;
    desk.redraw();
  });
  const moments = [
    ["", t("places.latest")],
    ...counting(round - 1).map(([number]) => [number, t("places.after", { round: number })]),
  ];
  const lists = [["", t("ranking")], ...answer.lists.map((name) => [name, listName(name)])];
  return h(
    "section",
    {
      class: `card stack places ${percents && !stages ? "by-percent" : ""}`,
      key: "places",
      "aria-label": t("ranking"),
    },
    h(
      "div",
      { class: "row" },
      search.box(desk),
      lists.length > 1 && select(t("places.list"), "list", lists, { value: list, onchange: choose }),
      byRound && select(t("places.when"), "after", moments, { value: after, onchange: rewind }),
    ),
    ruleText(rule) && h("p", { class: "notice warn" }, ruleText(rule)),
    [...new Set(found.map((place) => place.field))].flatMap((name) => [
      name && h("h3", null, listTitle(name)),
      table(headings, found.filter((place) => place.field === name).map(rowOf)),
    ]),
    more,
  );
}

/** @param {Desk} desk @param {string} id */
function explanation(desk, id) {
  return desk.dialogs.show(sideText(desk, [id]), () => {
    const boards = desk.query(scorecardRoute(desk.connection.pages.event), { entrant: id });
    const account = desk.known("entrants/{entrant}/explanation", { entrant: id });
    return [why(desk.connection.pages.event, account.answer) ?? awaiting(account), boards && scorecard(boards, id)];
  });
}

/** @param {Desk} desk */
function playingCard(desk) {
  const { names, reveal } = desk.connection.pages;
  const options = [["", t("playing.no")], ...Object.keys(names ?? {}).map((id) => [id, sideText(desk, [id])])];
  const onchange = withValue((id) => desk.act({ type: "change_reveal", reveal: { playing_director: id || null } }));
  return (
    names &&
    reveal &&
    card(
      t("playing.title"),
      h("p", { class: "muted" }, t("playing.help")),
      select(t("playing.as"), "playing", options, { value: reveal.playing_director ?? "", onchange }),
    )
  );
}
