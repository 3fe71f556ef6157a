// What the rankings beside the main one are called.

import { listTitle } from "./entrants.js";
import { t } from "./language.js";

/**
 * @param {string} name such as `handicap`, `category/Seniors`, `session/2`, `session/2/section/A`, or a field such as `NS`
 * @returns {string}
 */
export function listName(name) {
  const [kind, which] = name.split(/\/(.*)/);
  if (name === "ranking") return t("ranking");
  if (name === "handicap") return t("list.handicap");
  if (!which) return listTitle(name);
  if (kind === "category") return t("list.category", { category: which });
  if (kind === "section") return t("setup.section", { section: which });
  if (kind !== "session") return listTitle(name);
  const [session, within] = which.split(/\/(.*)/);
  return [t("session", { session }), within && listName(within)].filter(Boolean).join(" · ");
}
