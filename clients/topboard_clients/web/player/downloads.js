// The files that anyone may have of a final event.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";

const FORMATS = ["html", "csv", "results-csv", "pbn", "usebio"];

/** @param {string} tournament */
export function downloads(tournament) {
  const links = FORMATS.map((format) => {
    const href = `/api/v1/tournaments/${tournament}/exports/${format}?language=${language}`;
    return h("a", { href, rel: "nofollow" }, t(`setup.exports.${format}`));
  });
  return h(
    "section",
    { class: "card stack", key: "downloads", "aria-label": t("setup.exports") },
    h("h2", null, t("setup.exports")),
    h("div", { class: "row chips" }, links),
  );
}
