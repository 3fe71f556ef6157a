// Pairing this computer with a public Topboard, and how fresh the copy there is.

import { isLocal } from "../../lib/address.js";
import { ApiError } from "../../lib/api.js";
import { clubLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { momentText } from "../../ui/freshness.js";
import { card, link, note, row, warnings } from "../../ui/layout.js";
import { button, check } from "../../ui/widgets.js";
import { awaiting, clubTabLink } from "../parts.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { draftForm, submit } from "../setup/forms.js";
import { refusalText } from "../wording.js";
import { copyBox } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const OFTEN_MS = 1000;
const SELDOM_MS = 5000;
/** @type {Record<string, string>} */
const TONES = { live: "good", connecting: "warn", sending: "warn", offline: "bad", refused: "bad" };
let timer = 0;
/** @type {ApiError | undefined} of the last link that was tried */
let refused;

/** A paired club's state changes with nothing done here, so the page draws itself again. @param {Desk} desk */
export function publishing(desk) {
  const everyMs = desk.connection ? SELDOM_MS : OFTEN_MS;
  const known = desk.queries.get("club/publishing", {}, Math.floor(Date.now() / everyMs));
  if (known.answer?.status && !timer) {
    timer = setTimeout(() => {
      timer = 0;
      desk.redraw();
    }, everyMs);
  }
  return known;
}

/** For the bar of an event. @param {Desk} desk */
export function liveBadge(desk) {
  const status = desk.may("director") && publishing(desk).answer?.status;
  if (!status) return null;
  const unsent = status.unsent?.some(({ id }) => id === desk.api.tournament);
  const state = unsent ? "refused" : (status.state ?? "connecting");
  const when = status.as_of && momentText(status.as_of);
  const words = t(state === "offline" && when ? "live.badge.as_of" : `live.badge.${state}`, { when });
  return h("a", { class: `badge ${TONES[state]}`, key: "live", href: clubTabLink(desk, "publishing") }, words);
}

/** @param {Desk} desk */
export function liveCard(desk) {
  const known = publishing(desk);
  if (!known.answer) return card(t("live.title"), awaiting(known));
  const { status, by_flag } = known.answer;
  const mayChange = desk.may("server") && !by_flag;
  if (!status) return card(t("live.title"), note(t("live.help")), mayChange ? pairForm(desk) : note(t("live.server")));
  const address = status.origin + clubLink(status.club);
  const unsent = (status.unsent ?? []).map((each) =>
    t("live.unsent", { name: each.name || t("live.club_pages"), why: whyText(each) }),
  );
  return card(
    t("live.title"),
    h("p", { class: `notice ${TONES[status.state ?? "connecting"]}`, role: "status" }, stateText(status)),
    warnings(unsent),
    status.origin.startsWith("http:") && !isLocal(status.origin) && note(t("live.plain_http")),
    copyBox(desk, t("live.address"), address),
    mayChange && status.state === "refused" && pairForm(desk),
    row(link(address, t("live.open")), mayChange && button(t("live.stop"), () => stop(desk))),
    by_flag && note(t("live.by_flag")),
  );
}

/** @param {Api.Status} status */
function stateText({ state = "connecting", as_of, waiting, ...refusal }) {
  const asOf = as_of && t("live.as_of", { when: momentText(as_of) });
  if (state === "sending") return waiting ? t("live.state.waiting", { count: waiting }) : t("live.state.sending");
  if (state === "refused") return [t("live.state.refused"), whyText(refusal), asOf].filter(Boolean).join(" ");
  return [t(`live.state.${state}`), state === "offline" && asOf].filter(Boolean).join(" ");
}

/** @param {{code?: string, reason?: string}} refusal */
function whyText(refusal) {
  return ["bad_key", "revoked", "forbidden"].includes(refusal.code ?? "") ? t("live.bad_key") : refusalText(refusal);
}

/** @param {Desk} desk */
function pairForm(desk) {
  const draft = draftOf(desk, "pairing", { link: "" });
  const pair = async () => {
    refused = undefined;
    try {
      await desk.api.ask("POST club/publishing", {}, { link: draft.get("link") });
      draft.clear();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refused = error;
    }
    desk.queries.refresh();
  };
  const extras = { required: true, maxlength: 1000, autocomplete: "off", autocapitalize: "none", hint: true };
  return draftForm(
    draft,
    pair,
    new Fields(draft, "live").text("link", extras),
    refused && h("p", { class: "notice bad", role: "alert", key: "refused" }, refusalText(refused)),
    row(submit(t("live.pair"), draft)),
  );
}

/** @param {Desk} desk */
function stop(desk) {
  return desk.dialogs.form(
    t("live.stop.question"),
    () => [note(t("live.stop.help")), check(t("live.stop.remove"), "remove")],
    async ({ remove }) =>
      Boolean(await desk.attempt(() => desk.api.ask("POST club/publishing/stop", { remove: remove ? "yes" : "no" }))),
    t("live.stop"),
  );
}
