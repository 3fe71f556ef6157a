// A table's code: for a phone to take over, or to be replaced so that a device is cut off.

import { isLocal } from "../lib/address.js";
import { ApiError, qrPicture } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { awaiting } from "./parts.js";
import { addressOf } from "./setup/network.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @type {Map<string, string>} by the address that they stand for */
const pictures = new Map();

/** @param {Desk} desk @param {string} table */
export function deviceDialog(desk, table) {
  return desk.dialogs.show(t("device.title", { table }), () => {
    const key = desk.query("codes")?.tables[table];
    if (!key) return awaiting(desk.known("codes"));
    const address = addressOf(desk);
    const local = isLocal(address);
    const src =
      !local && picture(desk, `${address}/table#${new URLSearchParams({ t: desk.connection.tournament, key })}`);
    return [
      h("p", null, t(local ? "device.help_local" : "device.help")),
      src && h("img", { class: "qr", src, alt: t("device.qr") }),
      h("p", { class: "table-code" }, key),
      h(
        "div",
        { class: "row actions" },
        button(t("device.cut_off"), () => cutOff(desk, table), { class: "danger" }),
      ),
    ];
  });
}

/** The director's key is too long to type. @param {Desk} desk */
export function phoneDialog(desk) {
  return desk.dialogs.show(t("device.phone"), () => {
    const address = addressOf(desk);
    if (isLocal(address)) return h("p", { class: "notice warn" }, t("print.no_network"));
    const src = picture(
      desk,
      `${address}/director#${new URLSearchParams({ t: desk.connection.tournament, key: desk.key })}`,
    );
    return [h("p", null, t("device.phone_help")), src && h("img", { class: "qr", src, alt: t("print.qr") })];
  });
}

/** @param {Desk} desk @param {string} table */
export async function cutOff(desk, table) {
  const warning = h("p", null, t("device.cut_off_help"));
  const sure = await desk.dialogs.confirm(t("device.cut_off_title", { table }), t("device.cut_off"), warning);
  return sure && desk.act({ type: "revoke_code", table });
}

/** @param {Desk} desk @param {string} address */
export function picture(desk, address) {
  if (!pictures.has(address)) {
    pictures.set(address, "");
    qrPicture(address)
      .then((src) => pictures.set(address, src))
      .then(desk.redraw, (error) => {
        if (!(error instanceof ApiError)) throw error;
        pictures.delete(address);
      });
  }
  return pictures.get(address);
}
