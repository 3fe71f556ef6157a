// The front page: the events on this server, and a box for a table's code.

import { ApiClient, ApiError } from "../lib/api.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { controls } from "../ui/controls.js";

const REFRESH_MS = 10_000;
const FINISHED_SHOWN = 20;

const api = new ApiClient();

/** @type {Api.ListedTournament[] | null} */
let events = null;
/** @type {ApiError | null} */
let listFailure = null;
/** @type {ApiError | null} */
let codeFailure = null;

const render = coalesced(() => {
  const open = events?.filter((event) => !event.final) ?? [];
  const finished = events?.filter((event) => event.final).slice(0, FINISHED_SHOWN) ?? [];
  patch(
    document.body,
    h("header", { class: "bar" }, h("h1", null, "Topboard"), controls()),
    h(
      "main",
      null,
      codeBox(),
      h("h2", null, t("front.open")),
      listFailure && h("p", { class: "card warn" }, refusalText(listFailure)),
      events && !open.length && h("p", { class: "muted" }, t("front.none")),
      open.map(eventCard),
      h("a", { class: "link", href: "/director" }, t("front.new")),
      finished.length > 0 && [h("h2", null, t("front.finished")), finished.map(eventCard)],
    ),
  );
});

function codeBox() {
  return h(
    "form",
    { class: "card code", onsubmit: openTable },
    h("h2", null, t("front.table")),
    h("label", { for: "code" }, t("front.code")),
    h("input", {
      id: "code",
      name: "code",
      required: true,
      maxlength: 64,
      placeholder: "7-ABCDE FGHJK",
      autocomplete: "off",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
    }),
    h("button", { class: "primary" }, t("front.go")),
    codeFailure && h("p", { class: "bad", role: "alert" }, refusalText(codeFailure)),
  );
}

/** @param {Api.ListedTournament} event */
function eventCard(event) {
  const progress = !event.final && event.round > 0 && t("table.round_of", { round: event.round, rounds: event.rounds });
  return h(
    "section",
    { class: "card event", key: event.id, "aria-label": event.name },
    h("h3", null, event.name),
    h("p", { class: "muted" }, [event.club, event.date, progress].filter(Boolean).join(" · ")),
    ["player", "projector", "director"].map((page) =>
      h("a", { class: "link", href: `/${page}#t=${event.id}` }, t(`front.${page}`)),
    ),
  );
}

/** @param {SubmitEvent} event */
async function openTable(event) {
  event.preventDefault();
  const code = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("code");
  try {
    const { tournament, key } = await api.ask("POST /table-code", {}, { code });
    location.assign(`/table#${new URLSearchParams({ t: tournament, key })}`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    codeFailure = error;
    render();
  }
}

async function refresh() {
  try {
    events = (await api.ask("/tournaments")).tournaments;
    listFailure = null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    listFailure = error;
  }
  render();
}

window.addEventListener("languagechange", render);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
render();
refresh();
