// How fresh a public server's copy is.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";

/** The time of day, with the date unless that is today's. @param {number} at seconds since 1970 */
export function momentText(at) {
  const when = new Date(at * 1000);
  const today = when.toDateString() === new Date().toDateString();
  return when.toLocaleString(language === "en" ? "en-GB" : language, {
    ...(!today && { day: "numeric", month: "long", year: "numeric" }),
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}

/** @param {{live: boolean, as_of: number | null}} copy */
export function freshnessText({ live, as_of }) {
  return live ? t("copy.live") : as_of ? t("copy.as_of", { when: momentText(as_of) }) : t("copy.coming");
}

/** @param {Parameters<typeof freshnessText>[0]} copy */
export function freshnessLine(copy) {
  return h("p", { class: "muted freshness", key: "copy" }, freshnessText(copy));
}

/** While play may be going on unseen. The connection must watch the page `copy`. @param {Api.Pages} pages */
export function staleNotice({ copy, event }, words = "copy.stale") {
  if (!copy || copy.live || event?.final) return null;
  const text = copy.as_of && event ? t(words, { when: momentText(copy.as_of) }) : t("copy.coming");
  return h("p", { class: "notice warn", role: "status", key: "stale" }, text);
}

/** For the foot of a page, unless the notice says it. @param {import("../lib/connection.js").Connection} connection */
export function freshnessNote({ pages, online }) {
  return online && pages.copy && !staleNotice(pages) && freshnessLine(pages.copy);
}
