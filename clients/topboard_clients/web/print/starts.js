// Everybody's name and first seat, for the wall.

import { h } from "../lib/dom.js";
import { calledOf, joinNames } from "../lib/entrants.js";
import { groupsOf } from "../lib/groups.js";
import { language, t } from "../lib/language.js";
import { bySegment, seatsOf, shortSeat } from "../lib/seats.js";
import { columnTable } from "../ui/layout.js";
import { fitted } from "./fit.js";
import { sheetHead } from "./parts.js";
import { seated } from "./seating.js";

/** @typedef {{id: string, round: number, seats: import("../lib/seats.js").Seat[]}} Start */

const MOST_IN_ONE_COLUMN = { pairs: 44, individual: 30, teams: 22 };

/** @type {import("./main.js").Sheet} */
export async function startingSeats({ pages, sections, several }) {
  const list = (/** @type {Api.SectionCards[]} */ own) => {
    const rounds = groupsOf(
      seated(own).sort((a, b) => a.round - b.round),
      ({ round }) => round,
    );
    const { round, session } = rounds[0][0];
    const { compare } = new Intl.Collator(language, { numeric: true });
    // Players know their names, and seldom their numbers.
    const rows = firstSeats(rounds).sort((a, b) => compare(calledOf(pages, a.id, a), calledOf(pages, b.id, b)));
    const draw = () => [
      sheetHead(pages.event, t("seating", { round }), several ? session : null),
      h(
        "div",
        { class: rows.length > MOST_IN_ONE_COLUMN[pages.event.form] ? "starts flow" : "starts" },
        startTable(pages, rows, round),
      ),
    ];
    return h("section", { class: "own-page" }, fitted(draw, { largest: 16, smallest: 6.5 }));
  };
  return () => groupsOf(sections, ({ session }) => session).map(list);
}

/** Where each entrant first plays. @param {ReturnType<typeof seated>[]} rounds */
function firstSeats(rounds) {
  /** @type {Map<string, Start>} */
  const starts = new Map();
  for (const sittings of rounds) {
    for (const [id, seats] of seatsOf(sittings)) {
      if (!starts.get(id)?.seats.length) starts.set(id, { id, round: sittings[0].round, seats });
    }
  }
  return [...starts.values()];
}

/** @param {Api.Pages} pages @param {Start[]} rows @param {number} first the session's first round */
function startTable(pages, rows, first) {
  const who = (/** @type {Start} */ { id, round }) => {
    const { team = "", names = [] } = pages.names?.[id] ?? {};
    return [h("bdi", null, calledOf(pages, id, { round })), team && h("small", null, joinNames(names, ", "))];
  };
  const where = (/** @type {Start} */ { round, seats }) => {
    const places = (bySegment(seats)[0] ?? []).map((seat) => h("div", null, shortSeat(seat)));
    if (places.length && round === first) return h("b", null, places);
    return [t("sit_out"), places.length > 0 && h("small", null, t("print.then"), places)];
  };
  return columnTable(rows, [
    { title: t("number"), number: true, cell: ({ id }) => id },
    { title: t("names"), cell: who },
    { title: t("print.table"), number: true, cell: where },
  ]);
}
