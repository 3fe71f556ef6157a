// What the address of an embed or an overlay asks for. Nobody is there to read an error, so a bad option is left out.

import { FIRST_CLUB } from "../lib/club.js";
import { useLanguage } from "../lib/language.js";

// The projector's address has its values after a `#`, so a director may well write these there too.
const given = new URLSearchParams(`${location.search.slice(1)}&${location.hash.slice(1)}`);

/** No id has a slash or a full stop, with which a damaged address would ask another route. @param {string} name */
function idOf(name) {
  return (given.get(name) ?? "").trim().replace(/[^\w-]/g, "-");
}

export const options = {
  tournament: idOf("t"),
  club: idOf("club") || FIRST_CLUB,
  list: given.get("list") || "ranking",
  /** 0 leaves it to the page. */
  rows: Math.max(0, Number.parseInt(given.get("rows") ?? "", 10) || 0),
};

useLanguage(
  (given.get("lang") ?? "")
    .toLowerCase()
    .replace(/^(nn|no)\b/, "nb")
    .split("-")[0],
);
addEventListener("hashchange", () => location.reload());
