// The club's permanent table cards: the way to print them, and replacing them.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, grid, link, note, row } from "../../ui/layout.js";
import { button, listed } from "../../ui/widgets.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { networkCards } from "../setup/network.js";
import { sheetAddress } from "../setup/printing.js";
import { confirmGrave } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @type {import("../desk.js").View} */
export const permanentCardsView = {
  id: "permanent",
  pages: () => [],
  draw: (desk) => h("div", { class: "setup stack", key: "permanent" }, cardsCard(desk), networkCards(desk)),
};

/** @param {Desk} desk */
function cardsCard(desk) {
  const draft = draftOf(desk, "permanent cards", { tables: 12, sections: "" });
  const fields = new Fields(draft, "permanent");
  const wanted = { club: desk.api.club, tables: draft.get("tables"), sections: listed(draft.get("sections")).join() };
  return card(
    t("print.permanent"),
    note(t("office.cards.help")),
    grid(fields.number("tables", 1, 500), fields.text("sections", { hint: true, maxlength: 100 })),
    row(
      link(sheetAddress(desk, "permanent", wanted), t("office.cards.print")),
      desk.may("owner") && button(t("office.cards.replace"), () => replace(desk), { class: "danger" }),
    ),
  );
}

/** @param {Desk} desk */
async function replace(desk) {
  const warning = h("p", null, t("office.cards.replace.help"));
  const sure = await confirmGrave(desk, t("office.cards.replace.question"), t("office.cards.replace"), warning);
  if (sure && (await desk.changeClub({ type: "replace_cards" }))) desk.say(t("office.cards.replaced"));
}
