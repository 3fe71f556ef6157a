// What the rankings beside the main one are called.

import { listTitle } from "./entrants.js";
import { t } from "./language.js";

/** @param {string} name such as `handicap`, `session/2`, `category/Seniors`, or a field such as `NS` */
export function listName(name) {
  const [kind, which] = name.split(/\/(.*)/);
  if (name === "ranking") return t("ranking");
  if (name === "handicap") return t("list.handicap");
  if (kind === "session") return t("session", { session: which });
  return ["category", "section"].includes(kind) ? which : listTitle(name);
}
