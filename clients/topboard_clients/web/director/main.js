// The director's page: the bar, the tabs, and whichever view the address names.

import { fromAddress } from "../lib/device.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";
import { connectionBadge, controls } from "../ui/controls.js";
import { button } from "../ui/widgets.js";
import { Desk, REVISION } from "./desk.js";
import { phoneDialog } from "./devices.js";
import { revealRound } from "./grid.js";
import { keyFault, keyView, knownKey, useKey } from "./key.js";
import { homeView } from "./setup/home.js";
import { preparationView, setupTabs } from "./setup/index.js";
import { ALWAYS_WATCHED, playTabs } from "./tabs.js";

/** @typedef {import("./desk.js").Tab} Tab */

/** @type {Tab} */
const preparation = { id: "prepare", title: () => t("desk.prepare"), pages: () => [], view: preparationView };

const { tournament } = fromAddress();
const root = document.body.appendChild(h("div", { class: "desk" }));
const render = coalesced(draw);
const desk = new Desk(knownKey(), tournament, render);
let keyRefused = false;
/** @type {Tab | undefined} */
let drawnTab;

function draw() {
  desk.queries.nextDrawing();
  const event = desk.connection?.pages.event;
  const locked = !desk.key || keyRefused || desk.connection?.status === "bad_key";
  const tabs = event && !locked ? tabsOf(event) : [];
  const chosen = new URLSearchParams(location.hash.slice(1)).get("tab");
  const tab = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  desk.connection?.watch([REVISION, "names", "clock", ...ALWAYS_WATCHED, ...(tab?.pages(desk) ?? [])]);
  document.title = [event?.name, t("desk.title"), "Topboard"].filter(Boolean).join(" · ");
  patch(
    root,
    bar(event),
    tab && tabBar(tabs, tab),
    desk.connection?.pages["director/presence"]?.stalled &&
      h("p", { class: "notice bad", role: "alert" }, t("desk.stalled")),
    h("main", { class: "stack", key: tab?.id }, locked ? keyView(desk) : tab ? tab.view(desk) : withoutEvent()),
    h(
      "footer",
      { class: "row" },
      tab && button(t("device.phone"), () => phoneDialog(desk), { class: "roomy" }),
      controls(),
      !locked && button(t("key.forget"), () => useKey("")),
    ),
    desk.dialogs.messages(),
  );
  desk.dialogs.draw();
  if (tab !== drawnTab) {
    scrollTo(0, 0);
    root.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }
  drawnTab = tab;
  revealRound(root);
}

/** @param {Api.EventPage} event @returns {Tab[]} */
function tabsOf(event) {
  /** @type {Tab[]} */
  const all = [...(event.seated || desk.connection.pages["director/draft"] ? playTabs : [preparation]), ...setupTabs];
  return all.filter((tab) => tab.shown?.(desk) ?? true);
}

function withoutEvent() {
  if (!desk.connection) return homeView(desk);
  return h(
    "p",
    { class: "card" },
    t(`connection.${desk.connection.status === "online" ? "connecting" : desk.connection.status}`),
  );
}

/** @param {Api.EventPage} event */
function bar(event) {
  const unsent = desk.connection?.outbox.all().filter(({ status }) => status === "unsent").length ?? 0;
  return h(
    "header",
    { class: "bar" },
    h(
      "div",
      { class: "heading" },
      desk.connection &&
        button("‹", () => desk.open(""), { "aria-label": t("desk.all_events"), title: t("desk.all_events") }),
      h("h1", null, event?.name ?? `Topboard · ${t("desk.title")}`),
    ),
    h(
      "div",
      { class: "row" },
      event?.round > 0 && h("span", { key: "round" }, t("desk.round_of", event)),
      event && roundClock(desk.connection),
      event && h("span", { class: "badge", key: "final" }, t(event.final ? "final" : "provisional")),
      unsent > 0 && h("span", { class: "badge warn", key: "unsent" }, t("desk.unsent", { count: unsent })),
      desk.connection && connectionBadge(desk.connection),
    ),
  );
}

/** @param {Tab[]} tabs @param {Tab} current */
function tabBar(tabs, current) {
  return h(
    "nav",
    { class: "tabs", "aria-label": t("desk.tabs") },
    tabs.map((tab) => {
      const count = tab.count?.(desk) ?? 0;
      return h(
        "a",
        { key: tab.id, href: desk.link(tab.id), "aria-current": tab === current ? "page" : null },
        tab.title(),
        count > 0 && h("span", { class: "badge bad" }, count),
      );
    }),
  );
}

// The address of another event, or with another key, starts afresh, so that nothing of this one is left over.
window.addEventListener("hashchange", () => {
  const now = fromAddress();
  if (now.tournament !== tournament || knownKey() !== desk.key) location.reload();
  else render();
});
window.addEventListener("languagechange", render);
render();
if (desk.key && !desk.connection) {
  keyRefused = (await keyFault(desk.key))?.code === "bad_key";
  render();
}
