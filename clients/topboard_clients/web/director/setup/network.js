// The address by which tablets reach this computer, and help for when they do not.

import { chooseAddress, clubAddress, hallAddress, hallAddresses, isLocal } from "../../lib/address.js";
import { clubLink } from "../../lib/club.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, folded, note, warnings } from "../../ui/layout.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";

/** @typedef {import("../desk.js").Desk} Desk */

const FRESH_MS = 30_000; // the laptop may join the hall's wifi after the page is opened
const CHECKS = ["address", "wifi", "firewall", "guests"];

/** @param {Desk} desk @returns {string[]} */
function known(desk) {
  return desk.queries.get("/addresses", {}, Math.floor(Date.now() / FRESH_MS)).answer?.addresses ?? [];
}

/** @param {Desk} desk */
export function addressOf(desk) {
  return hallAddress(known(desk));
}

/** @param {Desk} desk */
export function networkCards(desk) {
  return [
    card(t("setup.network"), note(t("setup.network.hint")), addressChoice(desk)),
    card(t("setup.network.help"), checks()),
  ];
}

/** For before the first result. It goes once a table is connected. @param {Desk} desk */
export function noTabletYet(desk) {
  const presence = desk.connection.pages["director/presence"];
  if (!presence || presence.online.length || presence.bridgemates) return null;
  return folded(t("setup.network.none_yet"), addressChoice(desk), checks());
}

function checks() {
  return h(
    "ol",
    { class: "checks" },
    CHECKS.map((check) =>
      h("li", null, h("b", null, t(`setup.network.check.${check}`)), " ", t(`setup.network.check.${check}.how`)),
    ),
  );
}

/** @param {Desk} desk */
function addressChoice(desk) {
  const address = addressOf(desk);
  if (isLocal(address)) return warnings([t("print.no_network")]);
  const all = hallAddresses(known(desk));
  const draft = draftOf(desk, "network", { address });
  const after = () => {
    chooseAddress(draft.get("address"));
    draft.clear();
  };
  const options = all.map((each) => /** @type {[string, string]} */ ([each, each]));
  return [
    h(
      "div",
      { class: "row address" },
      h("img", {
        src: `/api/v1/qr?${new URLSearchParams({ text: address + clubLink(desk.api.club) })}`,
        alt: t("print.qr"),
      }),
      h("b", null, clubAddress(address, desk.api.club)),
    ),
    all.length > 1 && new Fields(draft, "network").radios("address", options, { after }),
  ];
}
