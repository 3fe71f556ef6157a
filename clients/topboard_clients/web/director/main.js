// The director's page: the bar, the tabs, and whichever view the address names.

import { pageClub } from "../lib/club.js";
import { fromAddress } from "../lib/device.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { roundClock } from "../ui/clock.js";
import { connectionBadge, controls } from "../ui/controls.js";
import { link } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { goneView } from "./club/gone.js";
import { liveBadge } from "./club/live.js";
import { Desk, REVISION } from "./desk.js";
import { phoneDialog } from "./devices.js";
import { revealRound } from "./grid.js";
import { keyControls, keyView, lockOf, signedIn, watchKey } from "./key.js";
import { knownKey } from "./keyring.js";
import { nextStepBar } from "./next_step.js";
import { settleUnsaved } from "./setup/forms.js";
import { ALWAYS_WATCHED, tabsOf, viewNamed } from "./tabs.js";

/**
 * @typedef {import("./desk.js").View} View
 * @typedef {import("./tabs.js").Tab} Tab
 */

const key = knownKey();
const { tournament } = fromAddress();
const root = document.body.appendChild(h("div", { class: "desk" }));
const render = coalesced(draw);
const desk = new Desk(key, tournament, render);
/** @type {View | undefined} */
let drawnView;
let asking = false;

function draw() {
  desk.queries.nextDrawing();
  const locked = Boolean(lockOf(desk));
  const gone = desk.connection?.status === "no_tournament";
  const event = locked || gone ? undefined : desk.connection?.pages.event;
  const club = !locked && !tournament && desk.may("scorer") ? desk.aboutClub("club/settings").answer : undefined;
  const title = event?.name ?? club?.name;
  const tabs = locked || !desk.may("scorer") || (desk.connection && !event) ? [] : tabsOf(desk);
  const view = allowed(
    tabs.length ? viewNamed(desk, tabs, new URLSearchParams(location.hash.slice(1)).get("tab")) : undefined,
  );
  const tab = tabs.find(({ views }) => view && views.includes(view));
  desk.connection?.watch([REVISION, "names", "clock", ...ALWAYS_WATCHED, ...(view?.pages(desk) ?? [])]);
  if (view && event) desk.wholeSeating.keepFresh();
  if (view && event) desk.queries.get("progress", {}, desk.connection.pages[REVISION] ?? null); // so that it is at hand in an outage
  document.title = [title, t("desk.title"), "Topboard"].filter(Boolean).join(" · ");
  desk.unsaved.clear();
  patch(
    root,
    bar(title, event, locked || gone),
    tab && tabs.length > 1 && tabBar(tabs, tab),
    desk.connection?.pages["director/presence"]?.stalled &&
      h("p", { class: "notice bad", role: "alert" }, t("desk.stalled")),
    view && event && desk.may("director") && nextStepBar(desk, view.id),
    h(
      "main",
      { class: "stack", key: view?.id },
      view && tab && tab.views.length > 1 && viewBar(tab, view),
      locked ? keyView(desk) : gone ? goneView(desk) : view ? view.draw(desk) : connecting(),
    ),
    h(
      "footer",
      { class: "row" },
      tab && event && desk.may("director") && button(t("device.phone"), () => phoneDialog(desk), { class: "roomy" }),
      link(t("desk.guide.address"), t("desk.guide")),
      controls(),
      keyControls(desk),
    ),
    desk.dialogs.messages(),
  );
  desk.dialogs.draw();
  if (view !== drawnView) {
    scrollTo(0, 0);
    view?.opened?.(desk);
  }
  drawnView = view;
  revealRound(root);
}

/** A view with settings that are not saved stays, until the director has said what is to become of them. @param {View | undefined} wanted */
function allowed(wanted) {
  const present = drawnView;
  if (!present || !wanted || wanted === present || (!desk.unsaved.size && !asking)) return wanted;
  if (!asking) {
    asking = true;
    settleUnsaved(desk).then((settled) => {
      asking = false;
      desk.unsaved.clear();
      if (settled) render();
      else desk.go(present.id);
    });
  }
  return present;
}

function connecting() {
  const status = desk.connection?.status ?? "online";
  return h("p", { class: "card" }, t(`connection.${status === "online" ? "connecting" : status}`));
}

/** @param {string | undefined} title @param {Api.EventPage | undefined} event @param {boolean} shut */
function bar(title, event, shut) {
  const unsent = desk.connection?.outbox.all().filter(({ status }) => status === "unsent").length ?? 0;
  return h(
    "header",
    { class: "bar" },
    h(
      "div",
      { class: "heading" },
      desk.connection &&
        button("‹", async () => (await settleUnsaved(desk)) && desk.open(""), {
          "aria-label": t("desk.all_events"),
          title: t("desk.all_events"),
        }),
      h("h1", null, title || `Topboard · ${t("desk.title")}`),
    ),
    h(
      "div",
      { class: "row" },
      !lockOf(desk) && signedIn(desk),
      event && event.round > 0 && h("span", { key: "round" }, t("desk.round_of", event)),
      event && roundClock(desk.connection),
      event && h("span", { class: "badge", key: "final" }, t(event.final ? "final" : "provisional")),
      unsent > 0 && h("span", { class: "badge warn", key: "unsent" }, t("desk.unsent", { count: unsent })),
      event && liveBadge(desk),
      desk.connection && !shut && connectionBadge(desk.connection),
    ),
  );
}

/** @param {Tab[]} tabs @param {Tab} current */
function tabBar(tabs, current) {
  return h(
    "nav",
    { class: tabs.length < 5 ? "tabs few" : "tabs", "aria-label": t("desk.tabs") },
    tabs.map((tab) => {
      const count = tab.count?.(desk) ?? 0;
      return h(
        "a",
        { key: tab.id, href: desk.link(tab.views[0].id), "aria-current": tab === current ? "page" : null },
        t(`tab.${tab.id}`),
        count > 0 && h("span", { class: "badge bad" }, count),
      );
    }),
  );
}

/** @param {Tab} tab @param {View} current */
function viewBar(tab, current) {
  return h(
    "nav",
    { class: "views", key: "views", "aria-label": t(`tab.${tab.id}`) },
    tab.views.map((view) =>
      h(
        "a",
        { key: view.id, href: desk.link(view.id), "aria-current": view === current ? "page" : null },
        t(`view.${view.id}`),
      ),
    ),
  );
}

// The address of another event or club, or with another key, starts afresh, so that nothing of this one is left over.
window.addEventListener("hashchange", () => {
  const same = knownKey() === key && fromAddress().tournament === tournament && pageClub(tournament) === desk.api.club;
  if (!same) location.reload();
  else render();
});
window.addEventListener("languagechange", render);
window.addEventListener("focus", render); // which asks again about the club
window.addEventListener("beforeunload", (event) => desk.unsaved.size && event.preventDefault());
render();
watchKey(desk);
