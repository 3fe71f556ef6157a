// Where people outside the hall find this club.

import { addressOf } from "./setup/printing.js";

/** @param {import("./desk.js").Desk} desk @returns {{origin: string, club: string}} */
export function publicAddress(desk) {
  return { origin: addressOf(desk), club: desk.api.club };
}
