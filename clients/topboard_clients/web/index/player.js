// A player's own page.

import { h } from "../lib/dom.js";
import { joinNames, listTitle, placeText } from "../lib/entrants.js";
import { figure, formatNumber, t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { addressOf, eventAddress, here, idHere, pageNumber } from "./address.js";
import { formChart } from "./form_chart.js";
import { placeLine } from "./ladder.js";
import { me, setMe } from "./me.js";
import { dayMark, line, list, missing, pager, playerAddress, remark, section, title } from "./parts.js";
import { kindText, pointsAddress } from "./points.js";
import { namesText, percentText, resultScore, seasonText } from "./words.js";
import { handicapWorkings, ratingWorkings } from "./workings.js";

/** @typedef {import("./main.js").Visit} Visit */

const LATEST = 6;

/** @param {Visit} visit */
export function playerView(visit) {
  const { answer: player, refused } = visit.ask("club/players/{person}", { person: idHere("player") });
  if (!player) return refused && missing(t("front.no_player"));
  if (here().view === "results") return allResults(visit, player);
  const all = h("a", { href: addressOf({ player: player.id, view: "results" }) }, t("front.all_results"));
  const partners = player.partners.map((each) =>
    line({
      href: playerAddress(each),
      name: each.name,
      note: t("front.events", { count: each.played }),
      end: each.average !== null && percentText(each.average),
      under: each.average !== null && t("front.average"),
    }),
  );
  const points = player.master_points.map((each) =>
    line({
      href: pointsAddress(each),
      name: seasonText(each.season, player.season_starts),
      note: kindText(each.kind),
      end: figure(each.points),
    }),
  );
  const listed = (/** @type {string} */ heading, /** @type {HTMLElement[]} */ lines) =>
    lines.length > 0 && section(heading, list(lines));
  return [
    headline(visit, player),
    h(
      "div",
      { class: "columns", key: "player" },
      h(
        "div",
        { class: "stack" },
        player.form.length > 1 && section(t("front.form"), formChart(player.form)),
        section(
          t("front.latest"),
          list(player.results.slice(0, LATEST).map(resultLine)),
          player.played > LATEST && all,
        ),
        listed(
          t("front.tab.series"),
          player.ladders.map((each) => placeLine(each, each.series.name)),
        ),
      ),
      h(
        "div",
        { class: "stack" },
        listed(t("front.partners"), partners),
        listed(t("front.points"), points),
        player.rating && ratingWorkings(player.rating),
        player.handicap && handicapWorkings(player.handicap, player.formula),
      ),
    ),
  ];
}

/** @param {Visit} visit @param {Api.PlayerPage} player */
function headline({ front, render }, { id, name, played, wins, average, best, rating }) {
  const own = me(front) === id;
  const toggle = () => {
    setMe(front, own ? null : id);
    render();
  };
  const rounded = (/** @type {number | null} */ value) =>
    value !== null && t("percent", { value: formatNumber(value, 1) });
  const figures = [
    [t(rating?.provisional ? "front.rating.early" : "front.rating"), rating && formatNumber(rating.value, 1)],
    [t("front.average"), rounded(average)],
    [t("front.best"), rounded(best)],
    [t("front.tab.events"), String(played)],
    [t("front.wins"), String(wins)],
  ].filter(([, value]) => value);
  return h(
    "div",
    { class: "headline", key: "headline" },
    h("div", { class: "heading" }, title(name), button(t("front.me"), toggle, { "aria-pressed": own })),
    h(
      "dl",
      null,
      figures.map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value))),
    ),
  );
}

/** @param {Visit} visit @param {Api.PlayerPage} player */
function allResults({ ask }, player) {
  const page = pageNumber();
  const found = page === 1 ? player : ask("club/players/{person}/results", { person: player.id, page }).answer;
  return [
    h("div", { class: "heading" }, title(player.name), h("a", { href: playerAddress(player) }, t("front.overview"))),
    found && (list(found.results.map(resultLine)) || remark(t("front.no_events"))),
    found && pager(found.more),
  ];
}

/** @param {Api.PlayerResult} result */
function resultLine(result) {
  const { event, team, partners, master_points: points } = result;
  const notes = [
    team ? joinNames([team]) : partners.length > 0 && t("front.with", { names: namesText(partners, ", ") }),
    result.field && listTitle(result.field),
  ];
  const place = t("front.of", { place: placeText(result), count: result.of });
  return line({
    href: eventAddress(event.id, result.entrant),
    lead: dayMark(event.day),
    name: event.name,
    note: [
      notes.filter(Boolean).join(" · "),
      points > 0 && h("span", { class: "apart" }, t("front.won_points", { points: figure(points) })),
    ],
    end: resultScore(result.form, result),
    under: result.rank === 1 ? h("span", { class: "badge first" }, place) : place,
  });
}
