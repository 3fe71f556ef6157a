// What the embed and the overlay both show: the event's heading, its ranking, or why there is none.

import "../ui/controls.js"; // for light or dark
import { dayText } from "../index/words.js";
import { h } from "../lib/dom.js";
import { ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { pagesOfRankings, rankingsOf } from "../lib/rankings.js";
import { billedAs } from "../projector/names.js";
import { staleNotice } from "../ui/freshness.js";
import { rankingTable } from "../ui/ranking.js";
import { options } from "./options.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Ranking } from "../lib/rankings.js" */

/**
 * @typedef {object} Panel
 * @property {Child} heading
 * @property {Ranking[]} rankings one for each field; none if there is a `remark`
 * @property {(shown: Ranking[]) => Child} table draws them, or a part of them
 * @property {Child} remark
 * @property {Child} warning
 */

/** It also watches the pages that it needs. @param {import("./following.js").Following} following @returns {Panel} */
export function panelOf({ connection, lacking }) {
  if (!connection) return onlyRemark(t(lacking));
  const { pages, status } = connection;
  connection.watch(["names", "copy", ...pagesOfRankings(pages, "", [options.list], "top")]);
  const { event } = pages;
  if (!event || status === "no_tournament") return onlyRemark(t(statusWords(status)));
  document.title = event.name;
  const rule = event.rankings.viewer;
  const all = pages.names && pages.lists !== undefined ? rankingsOf(pages, "", [options.list], "top") : [];
  const begun = hasScores(all) && hasScores(rankingsOf(pages, "", [], "top")); // handicaps alone are no ranking
  const rankings = begun && rule.when !== "final" ? all : [];
  const list = rankings[0]?.list.replace("lists/", "") ?? "ranking";
  const empty = all.length > 0 || pages["ranking/1"]?.rows.length === 0;
  const why = rule.when === "final" ? ruleText(rule) : !begun && empty && t("embed.no_results");
  const facts = [list !== "ranking" && listName(list), rule.when !== "final" && ruleText(rule)];
  return {
    heading: heading(event, facts),
    rankings,
    table: (shown) => shown.length > 0 && rankingTable(event, list, shown, (id) => billedAs(pages, id, { list })),
    remark: why && remark(why),
    warning:
      status === "online"
        ? staleNotice(pages, "copy.as_of")
        : h("p", { class: "notice bad", role: "alert" }, t("embed.stale")),
  };
}

/** Before the first score, everyone shares first place. @param {Ranking[]} rankings */
function hasScores(rankings) {
  return rankings.some(({ places }) => places.some((place) => place.boards > 0 || place.rank > 1));
}

/** To a visitor, a store that is down is a lost connection. @param {import("../lib/connection.js").Connection["status"]} status */
function statusWords(status) {
  if (status === "no_tournament") return "connection.no_tournament";
  return ["online", "connecting"].includes(status) ? "connection.connecting" : "connection.offline";
}

/** @param {string} text @returns {Panel} */
function onlyRemark(text) {
  return { heading: null, rankings: [], table: () => null, remark: remark(text), warning: null };
}

/** @param {string} text */
function remark(text) {
  return h("p", { class: "remark", role: "status" }, text);
}

/** @param {Api.EventPage} event @param {(string | false)[]} more */
function heading(event, more) {
  const day = /^\d{4}-\d\d-\d\d$/.test(event.date) && Date.parse(event.date) ? dayText(event.date) : event.date;
  const facts = [day, event.round > 0 && !event.final && t("round_of", event), ...more];
  return [
    h("h1", null, h("bdi", null, event.name)),
    h("span", { class: `badge ${event.final ? "good" : "warn"}` }, t(event.final ? "final" : "provisional")),
    h("p", null, facts.filter(Boolean).join(" · ")),
  ];
}
