// The table's page: the frame, and which screen is in it.

import { lastOf } from "../lib/arrays.js";
import { fromAddress } from "../lib/device.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";
import { connectionBadge, controls } from "../ui/controls.js";
import { button } from "../ui/widgets.js";
import { boardScreen, receiptScreen } from "./board.js";
import { Desk } from "./desk.js";
import { confirmScreen, entryScreen, leadScreen } from "./entry.js";
import { linkScreen } from "./link.js";
import { lookUpLeftNumbers } from "./members.js";
import { lineUpScreen, namesScreen } from "./names.js";
import { callControl, notices, unsentCount } from "./notices.js";
import { title } from "./parts.js";
import { guardAgainstReloads } from "./reloading.js";
import { resultsLink, roundScreen } from "./round.js";
import { isEntered, isOwed, keyOf } from "./sittings.js";
import { isOutdated } from "./upgrade.js";

const SHUT_OUT = ["bad_key", "revoked", "no_tournament"];
const TICK_MS = 5000;

const { tournament, key } = fromAddress();
if (tournament && /\d-\w+$/.test(key)) start();
else location.replace("/");

function start() {
  let shown = "";
  let wasOnline = false;
  const redraw = coalesced(() => {
    const stopped = stopScreen(desk);
    const content = stopped ?? screen(desk);
    const { view, current } = desk;
    const name = stopped ? "stopped" : JSON.stringify([view, view.name === "round" && current && keyOf(current)]);
    document.title = `${t("table", { table: desk.table })} · Topboard`;
    patch(
      document.body,
      header(desk),
      h("aside", { class: "stack" }, notices(desk)),
      h("main", { class: "stack", key: name }, content),
      h("footer", { class: "stack" }, !stopped && callControl(desk), (stopped || view.name === "round") && about(desk)),
    );
    if (shown && shown !== name) {
      document.querySelector("h2")?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shown = name;
  });
  const desk = new Desk(tournament, key, redraw);

  desk.connection.addEventListener("change", async () => {
    const returned = desk.online && !wasOnline;
    wasOnline = desk.online;
    if (returned && desk.connection.outbox.durable && (await isOutdated())) location.reload();
  });
  window.addEventListener("languagechange", redraw);
  window.addEventListener("hashchange", () => location.reload());
  // Captured, so that the screen which a tap opens is drawn as tended.
  for (const name of ["click", "keydown", "scroll"]) window.addEventListener(name, () => desk.touch(), true);
  guardAgainstReloads(desk);
  setInterval(redraw, TICK_MS);
  setInterval(() => lookUpLeftNumbers(desk), TICK_MS);
}

/** @param {Desk} desk */
function header(desk) {
  const count = unsentCount(desk);
  const sitting = desk.viewed ?? desk.current;
  const round = sitting && h("span", null, t("round", sitting));
  return h(
    "header",
    { class: "bar" },
    h("div", { class: "row" }, h("h1", null, t("table", { table: desk.table })), round),
    roundClock(desk.connection),
    h(
      "div",
      { class: `row line ${desk.online ? "" : "lost"}`, key: "line" },
      count > 0 && !desk.online && h("span", { class: "badge warn" }, t("table.unsent", { count })),
      connectionBadge(desk.connection),
    ),
  );
}

/** @param {Desk} desk */
function about(desk) {
  const announcement = lastOf(desk.connection.pages.announcements);
  return [
    announcement && h("p", { class: "card", key: "announcement" }, announcement.text),
    h("div", { class: "row about", key: "about" }, h("span", { class: "muted" }, desk.event?.name), controls()),
  ];
}

/** Why nothing can be entered here, if that is so. @param {Desk} desk */
function stopScreen(desk) {
  const { status } = desk.connection;
  const count = unsentCount(desk);
  if (SHUT_OUT.includes(status)) {
    return [
      title(t(`connection.${status}`)),
      count > 0 && h("p", null, t("table.kept", { count })),
      h("a", { class: "big-link", href: "/" }, t("table.new_code")),
    ];
  }
  if (!desk.page || !desk.event) return title(t(desk.page === null ? "table.waiting" : `connection.${status}`));
  if (desk.event.final) return [title(t("table.final")), resultsLink(desk)];
  if (!desk.heldByOther) return null;
  const held = desk.sent("claim_table").some((sent) => sent.status === "accepted");
  const takeOver = () => {
    desk.claim();
    desk.show("round");
  };
  return [
    title(t(held ? "table.taken_over" : "table.in_use", { table: desk.table })),
    h("p", null, t("table.take_over_note")),
    button(t("table.take_over"), takeOver, { class: "primary big" }),
  ];
}

/** The screen that was asked for, or the round's if what it showed is gone. @param {Desk} desk */
function screen(desk) {
  const { name, board, entrant } = desk.view;
  const sitting = desk.viewed;
  const entry = sitting?.boards.find((each) => each.board === board);
  if (sitting && name === "link") {
    if (!desk.untended) return linkScreen(desk, sitting, entrant);
  } else if (sitting && entrant) {
    return (name === "names" ? namesScreen : lineUpScreen)(desk, sitting, entrant);
  } else if (sitting && entry) {
    const changeable = isOwed(entry) || (entry.by === "table" && !sitting.finished);
    const keypad = { entry: entryScreen, lead: leadScreen, confirm: confirmScreen }[String(name)];
    if (keypad && changeable) return keypad(desk, sitting, entry);
    if (isEntered(entry) && !desk.covers(sitting, entry)) {
      if (name === "receipt") return receiptScreen(desk, sitting, entry);
      if (!sitting.finished) return boardScreen(desk, sitting, entry);
    }
  }
  desk.view = { name: "round" };
  return roundScreen(desk);
}
