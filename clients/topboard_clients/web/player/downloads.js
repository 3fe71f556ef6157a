// The files that anyone may have of a final event.

import { ApiClient, ApiError } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { language, refusalText, t } from "../lib/language.js";
import { saveFile } from "../ui/download.js";
import { progress } from "../ui/progress.js";

const FORMATS = ["html", "csv", "results-csv", "pbn", "usebio"];

/** @type {ApiError | undefined} of the latest download */
let failure;
let writing = 0;

/** @param {string} tournament */
export function downloads(tournament) {
  return h("section", { id: "downloads", class: "card stack", "aria-label": t("setup.exports") }, content(tournament));
}

/** They are links, so that an address can be copied. @param {string} tournament */
function content(tournament) {
  const links = FORMATS.map((format) => {
    const href = `/api/v1/tournaments/${tournament}/exports/${format}?language=${language}`;
    const onclick = (/** @type {MouseEvent} */ event) => save(event, tournament, format);
    return h("a", { href, rel: "nofollow", onclick }, t(`setup.exports.${format}`));
  });
  return [
    h("h2", null, t("setup.exports")),
    h("div", { class: "row chips" }, links),
    writing > 0 && h("div", { class: "floating", key: "floating" }, progress("writing")),
    failure && h("p", { class: "notice bad", role: "alert" }, refusalText(failure)),
  ];
}

/** @param {MouseEvent} event @param {string} tournament @param {string} format */
async function save(event, tournament, format) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  failure = undefined;
  writing++;
  redraw(tournament);
  try {
    await saveFile(new ApiClient("", tournament), "exports/{format}", { format, language });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    failure = error;
  } finally {
    writing--;
    redraw(tournament);
  }
}

/** @param {string} tournament */
function redraw(tournament) {
  const card = document.getElementById("downloads");
  if (card) patch(card, content(tournament));
}
