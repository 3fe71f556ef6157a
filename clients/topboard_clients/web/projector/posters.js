// Screens that say one thing, large.

import { hallAddress, isLocal } from "../lib/address.js";
import { eventLink } from "../lib/club.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";

/** @typedef {import("../lib/connection.js").Connection} Connection */

/**
 * Where phones find the event, or nothing: on the public server if there is one. A code for `localhost` would send each
 * phone to itself, so the server is asked, and again each minute: a laptop may join the hall's network late.
 * @param {Connection} connection
 * @param {import("../lib/queries.js").Queries} queries
 */
export function phoneAddress(connection, queries) {
  const minute = Math.floor(Date.now() / 60_000);
  const published = queries.get("public-address", {}, minute).answer?.origin;
  if (published) return published;
  const known = isLocal(location.origin) && connection.key ? queries.get("addresses", {}, minute) : {};
  const address = hallAddress(known.answer?.addresses ?? []);
  return isLocal(address) ? "" : address;
}

/** @param {string} address @param {string} tournament */
export function qrCode(address, tournament) {
  const link = address + eventLink(tournament);
  return h("img", { class: "qr", src: `/api/v1/qr?text=${encodeURIComponent(link)}`, alt: t("projector.qr") });
}

/** @param {string} key @param {() => import("../lib/dom.js").Child} draw */
export function poster(key, draw) {
  return { key, draw: () => h("div", { class: "poster" }, draw()) };
}

/** @param {Connection} connection */
export function clockSlides(connection) {
  if (!roundClock(connection)) return [];
  return [poster("clock", () => [h("h2", null, t("round", connection.pages.event)), roundClock(connection)])];
}

/** @param {{id: string, text: string}[]} announcements */
export function announcementSlides(announcements) {
  return announcements.map(({ id, text }) => {
    const size = `calc(var(--unit) * ${Math.min(11, 110 / Math.sqrt(text.length))})`;
    return poster(`announcement ${id}`, () => h("p", { style: { "font-size": size } }, text));
  });
}

/** @param {string} address @param {string} tournament */
export function qrSlides(address, tournament) {
  const draw = () => [
    h("h2", null, t("projector.qr")),
    qrCode(address, tournament),
    h("p", null, new URL(address).host),
  ];
  return address ? [poster("qr", draw)] : [];
}
