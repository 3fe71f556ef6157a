// The code for a web site and the address for a stream, of one event or of the club.

import { isPrivate } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { link, note, row, warnings } from "../ui/layout.js";
import { copyBox } from "./club/parts.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {string} origin */
export function reachWarning(origin) {
  return isPrivate(origin) && warnings([t("share.hall_only", { address: origin })]);
}

/** @param {Desk} desk @param {string} origin @param {Record<string, string>} what `t` or `club` */
export function embedPart(desk, origin, what) {
  const src = `${origin}/embed?${new URLSearchParams(what)}`;
  const size = { width: "100%", height: 480, style: { "max-width": "480px", border: "0" } };
  return [
    origin.startsWith("http:") && !isPrivate(origin) && warnings([t("share.not_https")]),
    copyBox(desk, t("share.embed.code"), h("iframe", { src, title: t("ranking"), ...size }).outerHTML),
    row(link(src, t("share.embed.open"))),
  ];
}

/** @param {Desk} desk @param {string} origin @param {Record<string, string>} what */
export function overlayPart(desk, origin, what) {
  const address = `${origin}/overlay?${new URLSearchParams(what)}`;
  return [
    note(t("share.overlay.hint")),
    copyBox(desk, t("share.overlay.address"), address),
    row(link(address, t("share.overlay.open"))),
  ];
}
