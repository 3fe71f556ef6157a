// The room at a glance, with the clock and the announcements.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";
import { card } from "../ui/layout.js";
import { button, check, DECIMAL, field, form, numberIn } from "../ui/widgets.js";
import { attentionCard } from "./attention.js";
import { gridCard } from "./grid.js";
import { isSeated } from "./parts.js";
import { printPrompt } from "./setup/printing.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MOST_MINUTES = 1440;

/** @type {import("./desk.js").View} */
export const roomView = {
  id: "room",
  pages: () => ["announcements"],
  shown: isSeated,
  draw(desk) {
    const { round, stage, final } = desk.connection.pages.event;
    return [
      h("div", { class: "prompt", key: "print" }, round === 1 && stage === "waiting" && !final && printPrompt(desk)),
      h(
        "div",
        { class: "room", key: "room" },
        attentionCard(desk),
        gridCard(desk),
        h("div", { class: "columns" }, !final && clockCard(desk), announcementCard(desk)),
      ),
    ];
  },
};

/** @param {Desk} desk */
function clockCard(desk) {
  const { clock } = desk.connection.pages;
  const settings = button(t(clock?.length ? "timing.settings" : "timing.set"), () => clockDialog(desk, clock));
  if (!clock?.length) return card(t("timing.title"), h("div", { class: "row" }, settings));
  const running = clock.since !== null;
  const toggle = () => desk.act({ type: running ? "pause_clock" : "start_clock" });
  return card(
    t("timing.title"),
    h("p", { class: "big-clock" }, roundClock(desk.connection)),
    h(
      "div",
      { class: "row" },
      button(t(running ? "timing.pause" : "timing.start"), toggle, { class: "primary", key: "toggle" }),
      button(t("timing.more"), () => desk.act({ type: "add_time", seconds: 60 })),
      button(t("timing.less"), () => desk.act({ type: "add_time", seconds: -60 })),
      button(t("timing.afresh"), () => desk.act({ type: "start_clock", afresh: true })),
      !running && button(t("timing.reset"), () => desk.act({ type: "pause_clock", reset: true })),
      settings,
    ),
  );
}

/** @param {Desk} desk @param {Api.Pages["clock"]} clock */
function clockDialog(desk, clock) {
  const minutes = (/** @type {number} */ seconds) => String(Math.round(seconds / 0.6) / 100);
  const seconds = (/** @type {string} */ text) => Math.round(60 * numberIn(text));
  return desk.dialogs.form(
    t("timing.title"),
    () => [
      field(t("timing.length"), "length", {
        ...DECIMAL,
        required: true,
        value: clock?.length ? minutes(clock.length) : "",
      }),
      field(t("timing.changeover"), "changeover", { ...DECIMAL, value: minutes(clock?.changeover ?? 0) }),
      check(t("timing.automatic"), "automatic", { checked: clock?.automatic }),
    ],
    ({ length, changeover, automatic }) => {
      if (Math.max(numberIn(length), numberIn(changeover)) > MOST_MINUTES) {
        desk.say(t("timing.too_long", { most: MOST_MINUTES }), "bad");
        return false;
      }
      return desk.act({
        type: "set_clock",
        length: seconds(length),
        changeover: seconds(changeover),
        automatic: Boolean(automatic),
      });
    },
  );
}

/** @param {Desk} desk */
function announcementCard(desk) {
  /** @type {{id: string, text: string}[]} */
  const showing = desk.connection.pages.announcements ?? [];
  const rows = showing.map(({ id, text }) =>
    h(
      "li",
      { class: "matter", key: id },
      h("p", null, text),
      button(t("announce.withdraw"), () => desk.act({ type: "withdraw_announcement", announcement: id }), {
        class: "small",
      }),
    ),
  );
  return card(
    t("announce.title"),
    form(
      { class: "row grow" },
      async ({ text }, element) => (await desk.act({ type: "announce", text })) && element.reset(),
      field(t("announce.text"), "text", { required: true, maxlength: 1000 }),
      h("button", null, t("announce.send")),
    ),
    rows.length > 0 && h("ul", { class: "stack plain" }, rows),
  );
}
