// Where people outside the hall find this club, or the event that is open.

import { publishing } from "./club/live.js";
import { addressOf } from "./setup/network.js";

/** The public server if it has a copy, and otherwise this one. @param {import("./desk.js").Desk} desk */
export function publicAddress(desk) {
  const status = publishing(desk).answer?.status;
  const paired = status?.state === "refused" ? null : status;
  const { origin, club } = (desk.connection ? desk.aboutClub("public-address").answer : paired) ?? {};
  return origin && club ? { origin, club } : { origin: addressOf(desk), club: desk.api.club };
}
