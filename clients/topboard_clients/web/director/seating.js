// Who sits where: choosing how to play at first, and then the rounds, with the movement beneath them.

import { h } from "../lib/dom.js";
import { roundCard, shownRound } from "./draw.js";
import { isSeated } from "./parts.js";
import { firstMovement, movementCards } from "./setup/movement.js";

/** @type {import("./desk.js").View} */
export const seatingView = {
  id: "draw",
  pages: (desk) => (isSeated(desk) ? [`seating/${shownRound(desk)}`] : ["edition"]),
  draw: (desk) =>
    isSeated(desk)
      ? h(
          "div",
          { class: "seating", key: "seated" },
          roundCard(desk),
          h("div", { class: "setup stack" }, movementCards(desk)),
        )
      : h("div", { class: "setup home", key: "preparation" }, firstMovement(desk)),
};
