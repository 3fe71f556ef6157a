// Where entrants sit.

import { seatText } from "./bridge.js";

/** @typedef {{table: string, seat: string, against: string[], partner?: string, boards: number[]}} Seat */

/**
 * Each entrant's seats in a round: two for a team, and none for a sit-out.
 * @param {{table: string, ns: string[], ew: string[], boards: number[]}[]} sittings
 * @returns {Map<string, Seat[]>}
 */
export function seatsOf(sittings) {
  /** @type {Map<string, Seat[]>} */
  const seats = new Map();
  for (const { table, ns, ew, boards } of sittings) {
    for (const [direction, side, against] of /** @type {[string, string[], string[]][]} */ ([
      ["NS", ns, ew],
      ["EW", ew, ns],
    ])) {
      for (const [at, id] of side.entries()) {
        const own = seats.get(id) ?? [];
        seats.set(id, own);
        const seat = side.length === 2 ? direction[at] : direction;
        const earlier = own.find((each) => each.table === table && each.seat === seat);
        if (earlier) earlier.boards = [...earlier.boards, ...boards];
        else if (against.length) own.push({ table, seat, against, partner: side[1 - at], boards });
      }
    }
  }
  return seats;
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
