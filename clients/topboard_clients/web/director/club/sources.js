// On a public server: letting a hall's laptop publish to this club, and what each laptop has sent.

import { isLocal } from "../../lib/address.js";
import { clubLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { freshnessText } from "../../ui/freshness.js";
import { card, folded, note, row, warnings } from "../../ui/layout.js";
import { button, field } from "../../ui/widgets.js";
import { addressOf } from "../setup/network.js";
import { confirmGrave, copyBox, entries, entry, titled } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** Most servers are laptops, so it is folded away until one has published here. @param {Desk} desk */
export function sourcesCard(desk) {
  const sources = desk.aboutClub("club/sources").answer?.sources ?? [];
  const offer = desk.may("owner") && [note(t("sources.help")), row(button(t("sources.invite"), () => invite(desk)))];
  const line = (/** @type {Api.CopySource} */ each) =>
    entry(
      each.id,
      titled(each.name || t("sources.own_key"), [t("sources.events", { count: each.events }), freshnessText(each)]),
      desk.may("owner") && button(t("sources.remove"), () => remove(desk, each), { class: "small danger" }),
    );
  if (sources.length) return card(t("sources.title"), entries(sources.map(line)), offer);
  return offer && h("section", { class: "card", key: "sources" }, folded(t("sources.title"), offer));
}

/** @param {Desk} desk */
function invite(desk) {
  const make = async (/** @type {Record<string, string>} */ { name }) => {
    const made = await desk.attempt(() => desk.api.ask("POST club/staff", {}, { name, role: "publisher" }));
    if (made) showLink(desk, name, made.key);
    return Boolean(made);
  };
  const asked = () => field(t("sources.name"), "name", { required: true, maxlength: 200 });
  return desk.dialogs.form(t("sources.invite"), asked, make, t("sources.make"));
}

/** @param {Desk} desk @param {string} name @param {string} key */
function showLink(desk, name, key) {
  const address = addressOf(desk);
  desk.dialogs.show(t("sources.link_for", { name }), (close) => [
    ...warnings([t("sources.once"), ...(isLocal(address) ? [t("sources.local")] : [])]),
    copyBox(desk, t("setup.live.link"), address + clubLink(desk.api.club, { publish: key })),
    note(t("sources.link.help")),
    h("div", { class: "row actions", key: "done" }, button(t("office.done"), close, { class: "primary" })),
  ]);
}

/** @param {Desk} desk @param {Api.CopySource} source */
async function remove(desk, { id, name, events }) {
  const question = t("sources.remove.question", { name: name || t("sources.own_key") });
  const more = [h("p", null, t("sources.events", { count: events })), note(t("sources.remove.help"))];
  if (await confirmGrave(desk, question, t("sources.remove"), more))
    await desk.attempt(() => desk.api.ask("POST club/sources/{source}/remove", { source: id }));
}
