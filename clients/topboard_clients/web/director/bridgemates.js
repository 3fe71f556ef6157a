// Bridgemates: turning the link on, and how it stands. An event that is played without them shows none of it in the room.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";
import { card, note, row } from "../ui/layout.js";
import { button, field } from "../ui/widgets.js";
import { awaiting } from "./parts.js";
import { noteTexts } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @type {Record<string, string>} */
const TONES = { linked: "good", starting: "", not_seated: "", final: "", off: "", rejected: "warn" };
const PATIENCE_MS = 8000;

let startedAt = 0;

/** Null if the event does not use them. @param {Desk} desk */
function standing(desk) {
  const { event, "director/bridgemates": used, "director/presence": presence } = desk.connection.pages;
  if (!used?.on || !presence) return null;
  const reported = presence.bridgemates?.state === "off" ? undefined : presence.bridgemates;
  const isNew = Date.now() - startedAt < PATIENCE_MS;
  const state = event.final ? "final" : (reported?.state ?? (isNew ? "starting" : "silent"));
  const [reason] = noteTexts([reported?.reason ?? ""]);
  const tone = state === "linked" && reason ? "warn" : (TONES[state] ?? "bad");
  return { state, tone, text: t(`bridgemates.state.${state}`, { reason }).trim() };
}

/** For the grid. @param {Desk} desk */
export function bridgematesLine(desk) {
  const link = standing(desk);
  if (!link || link.state === "final") return null;
  return h("p", { class: `notice ${link.tone}`, role: "status", key: "bridgemates" }, link.text);
}

/** For the director's list. @param {Desk} desk @returns {import("./attention.js").Matter[]} */
export function bridgematesMatters(desk) {
  const link = standing(desk);
  if (link?.tone !== "bad") return [];
  const actions = { bridgemates: () => desk.go("bridgemates") };
  return [{ id: "bridgemates", tone: "bad", text: t("bridgemates.down"), actions }];
}

/** @param {Desk} desk */
export function bridgematesCard(desk) {
  const known = desk.aboutClub("club/bridgemates");
  const used = desk.connection.pages["director/bridgemates"];
  if (!known.answer || !used) return card(t("bridgemates"), awaiting(known));
  const { account, event } = known.answer;
  const link = standing(desk);
  const [runsHere, final] = [event === desk.connection.tournament, desk.connection.pages.event.final];
  const mayStart = !final && (!used.on || (link?.state === "silent" && !runsHere));
  return card(
    t("bridgemates"),
    link
      ? h("p", { class: `notice ${link.tone}`, role: "status", key: "status" }, link.text)
      : h("p", { key: "what" }, t("bridgemates.what")),
    used.on && h("p", { key: "pin" }, t("bridgemates.pin"), " ", h("b", null, used.pin)),
    row(
      mayStart &&
        (account || desk.may("server")) &&
        button(t("bridgemates.start"), () => start(desk, account), { class: "primary", key: "start" }),
      used.on && button(t("bridgemates.stop"), () => stop(desk), { key: "stop" }),
      used.on && used.session && !final && button(t("bridgemates.reload"), () => reload(desk), { key: "reload" }),
      account &&
        desk.may("server") &&
        button(t("bridgemates.account"), () => accountDialog(desk, account), { key: "account" }),
    ),
    !account && !desk.may("server") && !used.on && note(t("bridgemates.server_only")),
    note(t("bridgemates.untried")),
  );
}

/** @param {Desk} desk @param {Api.BridgemateAccount | null} account */
async function start(desk, account) {
  if (!account && !(await accountDialog(desk, null))) return;
  const isLoaded = desk.connection.pages["director/bridgemates"]?.session;
  const warning = h("p", null, t("bridgemates.start.help"));
  if (!isLoaded && !(await desk.dialogs.confirm(t("bridgemates.start.question"), t("bridgemates.start"), warning)))
    return;
  startedAt = Date.now();
  setTimeout(desk.redraw, PATIENCE_MS);
  await desk.attempt(() => desk.api.ask("POST bridgemates/start", {}, { language }));
}

/** @param {Desk} desk */
async function stop(desk) {
  const warning = h("p", null, t("bridgemates.stop.help"));
  const isOver = desk.connection.pages.event.final;
  if (isOver || (await desk.dialogs.confirm(t("bridgemates.stop.question"), t("bridgemates.stop"), warning)))
    await desk.attempt(() => desk.api.ask("POST bridgemates/stop"));
}

/** @param {Desk} desk */
async function reload(desk) {
  const warning = h("p", null, t("bridgemates.reload.help"));
  if (await desk.dialogs.confirm(t("bridgemates.reload.question"), t("bridgemates.reload"), warning))
    await desk.act({ type: "use_bridgemates", reload: true });
}

/** @param {Desk} desk @param {Api.BridgemateAccount | null} account */
function accountDialog(desk, account) {
  const typed = { maxlength: 200, autocapitalize: "none", spellcheck: "false" };
  return desk.dialogs.form(
    t("bridgemates.account"),
    () => [
      note(t("bridgemates.account.help")),
      field(t("bridgemates.club_id"), "club_id", { ...typed, required: true, value: account?.club_id ?? "" }),
      field(t(account ? "bridgemates.licence.new" : "bridgemates.licence"), "licence", {
        ...typed,
        required: !account,
        type: "password",
        autocomplete: "new-password",
      }),
      field(t("bridgemates.connector"), "connector", { ...typed, value: account?.connector ?? "" }),
      note(t("bridgemates.connector.help")),
    ],
    async (values) => Boolean(await desk.attempt(() => desk.api.ask("POST club/bridgemates", {}, values))),
  );
}
