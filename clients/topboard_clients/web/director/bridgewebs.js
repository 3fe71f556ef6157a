// How an event's upload to Bridgewebs stands. A club that has no account there sees none of this.

import { ApiError } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { card, note, row, warnings } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { dayText } from "./club/parts.js";
import { timeText } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */

const ROUTE = "club/events/{event}/bridgewebs";
const POLL_MS = 2000;
/** @type {Record<string, string>} */
const TONES = { uploaded: "good", retrying: "warn", refused: "bad" };

let poll = 0;

/** Uploads go on without the event's socket hearing of them, so a page that shows one draws again. @param {Desk} desk */
export function keepFresh(desk) {
  clearTimeout(poll);
  poll = setTimeout(desk.redraw, POLL_MS);
}

/** The edition of an answer that is asked for again at each of those drawings. */
export function pollEdition() {
  return Math.floor(Date.now() / POLL_MS);
}

/** @param {Desk} desk @param {string} event @returns {Api.BridgewebsUpload | null | undefined} */
function uploadOf(desk, event) {
  if (!desk.may("director")) return null;
  const final = desk.connection?.pages.event?.final;
  if (!desk.aboutClub("club/bridgewebs").answer?.code) return null;
  keepFresh(desk);
  const upload = desk.queries.get(ROUTE, { event }, [final, pollEdition()]).answer?.upload;
  if (!upload || upload.status === "unlisted" || final === undefined) return upload;
  // The socket is the first to know that the event is final, or is reopened.
  if (!final) return { ...upload, status: "provisional", trouble: null };
  return upload.status === "provisional" ? { ...upload, status: "waiting" } : upload;
}

/** For the open event. One that is provisional has a card only if Bridgewebs shows its earlier results. @param {Desk} desk */
export function bridgewebsCard(desk) {
  const upload = uploadOf(desk, desk.connection.tournament);
  if (!upload || (!desk.connection.pages.event.final && !upload.uploaded)) return null;
  const tone = TONES[upload.status];
  const action = uploadButton(desk, upload);
  return card(
    t("bridgewebs"),
    h("p", { class: tone && `notice ${tone}`, role: "status", key: "status" }, outcomeText(upload)),
    upload.status !== "uploaded" && upload.uploaded && note(remainsText(upload.uploaded)),
    action && row(action),
  );
}

/** What the bar above every view says of a final event, in place of its usual words. @param {Desk} desk */
export function bridgewebsStep(desk) {
  const status = uploadOf(desk, desk.connection.tournament)?.status ?? "";
  if (!(status in TONES || status === "waiting")) return {};
  return { text: t(`bridgewebs.short.${status}`), urgent: status === "refused" };
}

/** For where an event is unlisted or deleted. @param {Desk} desk @param {string} event */
export function bridgewebsRemains(desk, event) {
  const uploaded = uploadOf(desk, event)?.uploaded;
  return uploaded ? warnings([remainsText(uploaded)]) : [];
}

/** For the question whether to make the results final, which can be asked in an outage too. @param {Desk} desk */
export async function bridgewebsAhead(desk) {
  try {
    const { upload } = await desk.api.ask(ROUTE, { event: desk.connection.tournament });
    return upload && upload.status !== "unlisted" ? [h("p", null, t("bridgewebs.ahead"))] : [];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return [];
  }
}

/** @param {Api.BridgewebsUpload} upload */
export function outcomeText({ status, uploaded, trouble, retry_at: retry }) {
  const at = status === "retrying" ? retry : uploaded;
  const words = t(`bridgewebs.status.${status}`, at ? { day: dayText(at), time: timeText(at) } : {});
  return trouble ? `${words} ${troubleText(trouble)}` : words;
}

/** @param {Api.BridgewebsTrouble} trouble */
export function troubleText(trouble) {
  return t(`bridgewebs.trouble.${trouble.cause}`, trouble);
}

/** @param {number} at */
function remainsText(at) {
  return t("bridgewebs.remains", { day: dayText(at), time: timeText(at) });
}

/** @param {Desk} desk @param {Api.BridgewebsUpload} upload */
export function uploadButton(desk, { event, status }) {
  if (!["earlier", "retrying", "refused"].includes(status)) return null;
  const words = t(status === "earlier" ? "bridgewebs.upload" : "bridgewebs.again");
  return button(words, () => desk.attempt(() => desk.api.ask(`POST ${ROUTE}`, { event })));
}
