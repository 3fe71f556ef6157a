// Member numbers: looking them up, later if need be, and numbers that have been given twice.

import { ApiError } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { numbered } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {{tournament: string, entrant: string, member: string}} LeftNumber */

let lookingUp = false;

/**
 * @param {Desk} desk
 * @param {string} number
 * @returns {Promise<{name?: string, hint?: "table.no_member" | "table.no_lookup"}>}
 */
export async function lookUp(desk, number) {
  try {
    return /\w/.test(number) ? await desk.connection.api.ask("members/{number}", { number: number.trim() }) : {};
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { hint: error.code === "not_found" ? "table.no_member" : "table.no_lookup" };
  }
}

/** @param {Desk} desk @returns {LeftNumber[]} */
function leftNumbers(desk) {
  /** @type {LeftNumber[]} */
  const all = recall(`numbers:${desk.table}`) ?? [];
  return all.filter(({ tournament }) => tournament === desk.connection.tournament);
}

/** These numbers of an entrant, and no others, are to be looked up when that can be done. @param {Desk} desk @param {string} entrant @param {string[]} members */
export function leaveNumbers(desk, entrant, members) {
  const others = leftNumbers(desk).filter((each) => each.entrant !== entrant);
  const own = members.map((member) => ({ tournament: desk.connection.tournament, entrant, member }));
  remember(`numbers:${desk.table}`, [...others, ...own]);
}

/** @param {Desk} desk */
export async function lookUpLeftNumbers(desk) {
  if (lookingUp || !desk.online) return;
  lookingUp = true;
  for (const { entrant, member } of leftNumbers(desk)) {
    const { name, hint } = await lookUp(desk, member);
    if (hint === "table.no_lookup") break;
    const left = leftNumbers(desk).flatMap((each) => (each.entrant === entrant ? each.member : []));
    const known = desk.entrants[entrant]?.players ?? [];
    if (name && left.includes(member) && known.some((player) => player.member === member)) {
      const players = known.map((player) => (player.member === member ? { ...player, name } : player));
      desk.connection.send({ type: "give_names", entrant, players });
    }
    leaveNumbers(
      desk,
      entrant,
      left.filter((each) => each !== member),
    );
  }
  lookingUp = false;
}

/** @param {Desk} desk @param {string} id */
export function twiceWarnings(desk, id) {
  return (desk.entrants[id]?.twice ?? []).map(({ member, entrant }) =>
    h(
      "span",
      { class: "notice warn", role: "alert" },
      t("table.member_twice", { member, who: numbered(desk, entrant) }),
    ),
  );
}
