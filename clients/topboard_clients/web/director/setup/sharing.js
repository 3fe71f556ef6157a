// One event in other places: a link to pass on, its ranking in a web site, and over a video.

import { eventLink } from "../../lib/club.js";
import { t } from "../../lib/language.js";
import { card, note } from "../../ui/layout.js";
import { copyBox } from "../club/parts.js";
import { embedPart, overlayPart, reachWarning } from "../embedding.js";
import { publicAddress } from "../public_address.js";

/** @param {import("../desk.js").Desk} desk */
export function sharingCards(desk) {
  const { origin } = publicAddress(desk);
  const { tournament } = desk.connection;
  return [
    reachWarning(origin),
    card(
      t("share.link"),
      note(t("share.link.hint")),
      copyBox(desk, t("office.event.link"), origin + eventLink(tournament)),
    ),
    card(t("share.embed"), note(t("share.embed.hint")), embedPart(desk, origin, { t: tournament })),
    card(t("share.overlay"), overlayPart(desk, origin, { t: tournament })),
  ].flat();
}
