// The club's live ranking on its own web site. It is pasted once, and moves on to each new event by itself.

import { t } from "../../lib/language.js";
import { card, folded, note } from "../../ui/layout.js";
import { embedPart, overlayPart, reachWarning } from "../embedding.js";
import { publicAddress } from "../public_address.js";

/** @param {import("../desk.js").Desk} desk */
export function embedCard(desk) {
  const { origin, club } = publicAddress(desk);
  return card(
    t("share.club"),
    note(t("share.club.hint")),
    reachWarning(origin),
    embedPart(desk, origin, { club }),
    folded(t("share.overlay"), overlayPart(desk, origin, { club })),
  );
}
