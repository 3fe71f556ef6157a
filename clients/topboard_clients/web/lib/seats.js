// Where entrants sit.

import { seatText } from "./bridge.js";

/** @typedef {{table: string, seat: string, against: string[], partner?: string, boards: number[], segment: number}} Seat */

/**
 * Each entrant's seats in a round: two for a team, and none for a sit-out.
 * @param {Api.SeatedTable[]} sittings
 * @returns {Map<string, Seat[]>}
 */
export function seatsOf(sittings) {
  /** @type {Map<string, Seat[]>} */
  const seats = new Map();
  for (const { table, ns, ew, boards, segment = 1 } of sittings) {
    for (const [direction, side, against] of /** @type {[string, string[], string[]][]} */ ([
      ["NS", ns, ew],
      ["EW", ew, ns],
    ])) {
      for (const [at, id] of side.entries()) {
        const own = seats.get(id) ?? [];
        seats.set(id, own);
        const seat = side.length === 2 ? direction[at] : direction;
        const earlier = own.find(
          (each) => each.table === table && each.seat === seat && `${each.against}` === `${against}`,
        );
        if (earlier) earlier.boards = [...earlier.boards, ...boards];
        else if (against.length) own.push({ table, seat, against, partner: side[1 - at], boards, segment });
      }
    }
  }
  return seats;
}

/** In the order of play. A triangle has two halves. @param {Seat[]} seats */
export function bySegment(seats) {
  const segments = [...new Set(seats.map(({ segment }) => segment))].sort((a, b) => a - b);
  return segments.map((number) => seats.filter(({ segment }) => segment === number));
}

/** `7 N–S`. @param {Seat} seat */
export function shortSeat({ table, seat }) {
  return `${table} ${seatText(seat)}`;
}

/** `1–3, 7`. @param {number[]} boards */
export function boardRange(boards) {
  return boards
    .map((board, at) => {
      if (boards[at - 1] !== board - 1) return `${at ? ", " : ""}${board}`;
      return boards[at + 1] === board + 1 ? "" : `–${board}`;
    })
    .join("");
}
