// What an entrant is called across a hall.

import { calledOf, joinNames } from "../lib/entrants.js";
import { t } from "../lib/language.js";

/** A team with no name goes by its number and first player: a whole team's names are too many to read. @param {Api.Pages} pages @param {string} id @param {import("../lib/entrants.js").When} [when] */
export function billedAs(pages, id, when) {
  const { team, names = [] } = pages.names?.[id] ?? {};
  if (pages.event.form !== "teams" || team || !names.length) return calledOf(pages, id, when);
  return `${t("entrant.teams", { id })} (${joinNames(names.slice(0, 1))})`;
}
