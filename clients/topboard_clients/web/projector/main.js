// The screen that the whole hall sees. It turns its own pages, and needs nobody to tend it.

import { inRing } from "../lib/arrays.js";
import { Connection } from "../lib/connection.js";
import { fromAddress } from "../lib/device.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { Queries } from "../lib/queries.js";
import { roundClock } from "../ui/clock.js";
import { controls } from "../ui/controls.js";
import { staleNotice } from "../ui/freshness.js";
import { phoneAddress, qrCode } from "./posters.js";
import { pagesFor, programmeOf, slidesFor } from "./programme.js";
import { gliding } from "./sheets.js";

const TOOLS_MS = 4000;
const { tournament, key } = fromAddress();
const connection = new Connection(tournament, key);
const [top, stage, foot, tools] = [
  h("header", { class: "bar" }),
  h("main"),
  h("footer"),
  h("nav", { class: "card row" }),
];
document.body.append(top, stage, foot, tools);

/** @type {import("./sheets.js").Slide[]} */
let slides = [];
let showing = "";
let turnedAt = performance.now();
let turns = 0;
let held = false;

const render = coalesced(() => {
  connection.watch(pagesFor(connection));
  document.title = connection.pages.event?.name ?? "Topboard";
  patch(top, heading());
  patch(foot, notices());
  patch(tools, toolbar());
  const unit = Math.min(innerHeight, (innerWidth * 9) / (innerWidth > innerHeight ? 16 : 9)) / 100;
  slides = slidesFor(connection, queries, { width: stage.clientWidth, height: stage.clientHeight, unit });
  // Pages arrive in any order, and the programme should still begin at its beginning.
  const slide = slides.find((each) => (turns > 0 || held) && each.key === showing) ?? slides[0];
  if (slide?.key !== showing) [showing, turnedAt] = [slide?.key ?? "", performance.now()];
  const count = slides.length > 1 && h("p", { class: "count" }, `${slides.indexOf(slide) + 1} / ${slides.length}`);
  gliding(stage, () => patch(stage, slide && h("section", { key: slide.key }, slide.draw()), count));
});
const queries = new Queries(connection.api, render, () => connection.online);

function heading() {
  const { event } = connection.pages;
  if (!event) return h("h1", null, "Topboard");
  const { panels, qr } = programmeOf(connection);
  const address = phoneAddress(connection, queries);
  return [
    h("h1", null, event.name),
    event.round > 0 && !event.final && h("span", { key: "round" }, t("round_of", event)),
    h("span", { class: `badge ${event.final ? "good" : "warn"}` }, t(event.final ? "final" : "provisional")),
    panels.join() !== "clock" && roundClock(connection),
    qr && address && qrCode(address, tournament),
  ];
}

/** Announcements take turns, so that many cannot crowd out the ranking. */
function notices() {
  const all = programmeOf(connection).panels.includes("announcements") ? [] : (connection.pages.announcements ?? []);
  const text = all[turns % all.length]?.text;
  const lost = !["online", "connecting"].includes(connection.status);
  const stale = lost && connection.pages.event ? ` ${t("projector.stale")}` : "";
  return [
    text && h("p", { class: `notice announcement ${text.length > 160 ? "long" : ""}`, role: "status" }, text),
    !lost && staleNotice(connection.pages),
    lost && h("p", { class: "notice bad", role: "alert", key: "lost" }, t(`connection.${connection.status}`), stale),
  ];
}

function toolbar() {
  return [
    h("button", { onclick: () => turn(-1) }, t("previous")),
    h("button", { onclick: hold, "aria-pressed": held }, t("projector.hold")),
    h("button", { onclick: () => turn(1) }, t("next")),
    document.fullscreenEnabled && h("button", { onclick: fullScreen }, t("projector.full_screen")),
    controls(),
    !phoneAddress(connection, queries) && h("span", { class: "muted" }, t("projector.no_qr")),
  ];
}

/** @param {number} step */
function turn(step) {
  const at = slides.findIndex((each) => each.key === showing);
  showing = inRing(slides, at + step)?.key ?? "";
  turnedAt = performance.now();
  turns += 1;
  render();
}

function hold() {
  held = !held;
  render();
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

let toolsTimer = 0;
function showTools() {
  document.body.classList.add("tended");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => document.body.classList.remove("tended"), TOOLS_MS);
}

setInterval(() => {
  if (!held && performance.now() - turnedAt >= programmeOf(connection).seconds * 1000) turn(1);
}, 250);
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (step && !(event.target instanceof HTMLSelectElement)) turn(step);
});
for (const name of ["pointermove", "pointerdown", "focusin"]) addEventListener(name, showTools);
addEventListener("hashchange", () => location.reload());
addEventListener("languagechange", render);
new ResizeObserver(render).observe(stage);
connection.addEventListener("change", render);
render();
