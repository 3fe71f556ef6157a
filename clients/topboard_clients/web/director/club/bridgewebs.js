// The club's account at Bridgewebs, and its latest uploads.

import { dayText } from "../../index/words.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { keepFresh, outcomeText, pollEdition, troubleText, uploadButton } from "../bridgewebs.js";
import { awaiting } from "../parts.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { draftForm, submit } from "../setup/forms.js";
import { confirmGrave, entries, entry, titled } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @type {Api.BridgewebsTrouble | null} with the account that was last saved on this page */
let trouble = null;
let changing = false;

/** @param {Desk} desk */
export function bridgewebsAccountCard(desk) {
  if (!desk.may("director")) return null;
  const known = desk.queries.get("club/bridgewebs", {}, pollEdition());
  if (!known.answer) return card(t("bridgewebs"), awaiting(known));
  const { code, uploads } = known.answer;
  if (code) keepFresh(desk);
  const line = (/** @type {Api.BridgewebsUpload} */ upload) =>
    entry(upload.event, titled(upload.name, [dayText(upload.day), outcomeText(upload)]), uploadButton(desk, upload));
  return card(
    t("bridgewebs"),
    h("p", { key: "state" }, code ? t("bridgewebs.on", { code }) : t("bridgewebs.off")),
    note(t("bridgewebs.what")),
    note(t("bridgewebs.untried")),
    code && trouble && h("p", { class: "notice warn", role: "alert", key: "trouble" }, savedText(trouble)),
    desk.may("owner") ? controls(desk, code) : note(t("bridgewebs.owner")),
    uploads.length > 0 && [h("h3", null, t("bridgewebs.latest")), entries(uploads.map(line))],
  );
}

/** @param {Api.BridgewebsTrouble} found */
function savedText(found) {
  return `${t(`bridgewebs.saved.${isOutage(found) ? "unchecked" : "doubtful"}`)} ${troubleText(found)}`;
}

/** @param {Api.BridgewebsTrouble} found */
function isOutage({ cause }) {
  return cause === "unreachable" || cause === "server_error";
}

/** @param {Desk} desk @param {string | null} code */
function controls(desk, code) {
  const draft = draftOf(desk, "bridgewebs", { code: code ?? "", password: "" });
  const change = (/** @type {boolean} */ on) => {
    changing = on;
    draft.clear();
  };
  if (code && !changing && !draft.busy)
    return row(
      button(t("bridgewebs.change"), () => change(true)),
      button(t("bridgewebs.remove"), () => remove(desk), { class: "danger" }),
    );
  const save = async () => {
    const saved = await desk.attempt(() => desk.api.ask("POST club/bridgewebs", {}, draft.merged()));
    if (!saved) return;
    trouble = saved.trouble;
    change(trouble !== null && !isOutage(trouble));
    if (!trouble) desk.say(t("bridgewebs.saved"));
  };
  const fields = new Fields(draft, "bridgewebs");
  const typed = { required: true, maxlength: 200, hint: true };
  return draftForm(
    draft,
    save,
    grid(
      fields.text("code", { ...typed, autocapitalize: "none", spellcheck: "false" }),
      fields.text("password", { ...typed, type: "password", autocomplete: "new-password" }),
    ),
    row(
      submit(t(draft.busy ? "setup.working" : code ? "setup.save" : "bridgewebs.turn_on"), draft),
      code && button(t("desk.cancel"), () => change(false)),
    ),
  );
}

/** @param {Desk} desk */
async function remove(desk) {
  const more = note(t("bridgewebs.remove.help"));
  if (await confirmGrave(desk, t("bridgewebs.remove.question"), t("bridgewebs.remove"), more))
    await desk.attempt(() => desk.api.ask("POST club/bridgewebs/remove"));
}
