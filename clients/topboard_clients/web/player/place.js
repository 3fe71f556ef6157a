// My place, my next seat, and how I came to stand there.

import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { calledOf, listTitle, namesOf, placeText, ruleText, scoreText } from "../lib/entrants.js";
import { figure, t } from "../lib/language.js";
import { boardRange, bySegment, seatsOf } from "../lib/seats.js";
import { placeChart } from "./chart.js";
import { findView } from "./find.js";
import { handicapCard } from "./handicap.js";
import { why } from "./why.js";

/** @typedef {import("./main.js").Phone} Phone */

let explaining = false;
/** The ranking page that held this entrant when last seen. */
export let ownPage = 1;

/** @param {Phone} phone */
export function placeView(phone) {
  const { event, boards } = phone.pages;
  const me = { entrant: phone.me };
  // The place has a page of its own. The rest is asked for as a round goes by.
  const page = phone.watch(`place/${phone.me}`);
  const { answer: own, refused } = phone.ask("entrants/{entrant}", me, [
    event.round,
    event.stage,
    boards,
    phone.watch(`played/${phone.me}`),
  ]);
  if (refused) return findView(phone);
  if (!own) return null;
  ownPage = page?.page ?? own.page ?? 1;
  // The page may be some seconds behind the entrant's own result.
  const live = page && page.place.boards >= (own.place?.boards ?? 0) ? page.place : null;
  const rule = event.rankings.viewer;
  const place = rule.when !== "final" && own.place && (live ?? own.place);
  const pages = { event, names: own.names };
  const called = namesOf(own.names, [phone.me]);

  /** @param {ToggleEvent} toggle */
  const ontoggle = (toggle) => {
    explaining = /** @type {HTMLDetailsElement} */ (toggle.currentTarget).open;
    phone.render();
  };
  return [
    h(
      "section",
      { class: "card stack", key: "place" },
      h(
        "div",
        { class: "spread" },
        h("h2", { class: "minor" }, t(`entrant.${event.form}`, { id: phone.me })),
        h("button", { onclick: () => phone.follow("") }, t("player.change")),
      ),
      called && h("h2", null, h("bdi", null, called)),
      place && standing(event, place, own.of),
      own.master_points ? masterPoints(event, own.master_points) : null,
      h("p", { class: "muted" }, ruleText(rule) || (!place && t("player.unranked"))),
    ),
    !event.final && own.seats.length > 0 && seats(pages, phone.me, own.seats),
    place && own.history.length > 1 && chart(own, place),
    place &&
      h(
        "details",
        { class: "card", open: explaining, ontoggle },
        h("summary", null, t("why.title")),
        explaining &&
          why(event, phone.ask("entrants/{entrant}/explanation", me, [page, boards, phone.watch("answers")]).answer),
      ),
    handicapCard(phone),
  ];
}

/** @param {{knockout: boolean}} event @param {Api.Place} place @param {number} [count] */
function standing({ knockout }, place, count) {
  return h(
    "div",
    { class: "spread figures" },
    h("p", null, t("place"), h("b", null, placeText(place)), `${t("player.of", { count })} ${listTitle(place.field)}`),
    !knockout && h("p", null, t("score"), h("b", null, scoreText(place)), t("boards", { count: place.boards })),
  );
}

/** @param {{form: string}} event @param {number} points */
function masterPoints({ form }, points) {
  const each = form !== "individual" && t("player.for_each");
  return h("p", { class: "figures" }, t("player.master_points"), h("b", null, figure(points)), each);
}

/** @param {Api.EntrantSummary} own @param {Api.Place} place */
function chart({ history, of = 1 }, { rank }) {
  const upToDate = history.map((each, at) => (at === history.length - 1 ? { ...each, rank } : each));
  return h(
    "section",
    { class: "card stack", key: "chart" },
    h("h2", null, t("player.chart")),
    placeChart(upToDate, of),
  );
}

/** @param {Pick<Api.Pages, "event" | "names">} pages @param {string} me @param {Api.RoundSeats[]} rounds */
function seats(pages, me, rounds) {
  const parts = rounds.map(({ round, sittings }) => {
    const called = (/** @type {string[]} */ side) => side.map((id) => calledOf(pages, id, { round })).join(" – ");
    const halves = bySegment(seatsOf(sittings).get(me) ?? []);
    const lines = (/** @type {import("../lib/seats.js").Seat} */ { table, seat, against, partner, boards }) => [
      h("p", { class: "seat" }, `${t("table", { table })}, ${seatName(seat)}`),
      partner && h("p", null, t("player.with", { names: called([partner]) })),
      h("p", null, t("against", { names: called(against) })),
      h("p", { class: "muted boards-due" }, t("player.boards", { boards: boardRange(boards), count: boards.length })),
    ];
    const own = halves.map((half, at) => [
      halves.length > 1 && h("h4", null, t(at ? "player.then" : "player.first")),
      ...half.flatMap(lines),
    ]);
    const where = own.length ? own : h("p", { class: "seat" }, t("sit_out"));
    return h("div", null, h("h3", null, t("round", { round })), where);
  });
  return h("section", { class: "card stack", key: "seats", "aria-label": t("player.seat") }, parts);
}
