// With no tournament open: start one, pick one, or open a file.

import { call } from "../../shared/api.js";
import { newId, recall, remember } from "../../shared/device.js";
import { h } from "../../shared/dom.js";
import { refusalText, t } from "../../shared/language.js";
import { attempt, editionOf, fetched } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { openingCard } from "./opening.js";
import { planWishes } from "./options.js";
import { button, card, folded, form, grid, note, row, submit } from "./parts.js";
import { METHODS, PRESETS } from "./scoring.js";

/** @typedef {import("./asking.js").Desk} Desk */
/** @typedef {{id: string, name: string, date: string, club: string, form: string, final: boolean, round: number, rounds: number, seated: number}} Listed */

const FRESH_MS = 5000;
const SHOWN = 12;

/** @param {Desk} desk */
export function eventsOf(desk) {
  return fetched(desk, "tournaments", editionOf(Math.floor(Date.now() / FRESH_MS)));
}

/** @param {Listed} event @returns {[string, string]} */
export function eventOption({ id, name, date }) {
  return [id, [name, date].filter(Boolean).join(", ")];
}

/** @param {Desk} desk */
export function homeView(desk) {
  const { answer, error } = eventsOf(desk);
  /** @type {Listed[]} */
  const events = answer?.tournaments ?? [];
  return h(
    "div",
    { class: "setup home", key: "home" },
    h("div", { class: "stack" }, newCard(desk, events)),
    h(
      "div",
      { class: "stack" },
      error && h("p", { class: "notice bad" }, refusalText(error)),
      answer && listCard(desk, events),
      openingCard(desk),
    ),
  );
}

/** @param {Desk} desk @param {Listed[]} events */
function newCard(desk, events) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const usual = { date: today, form: "pairs", preset: "standard", club: "", ...recall("usual event") };
  const draft = draftOf(desk, "new", usual);
  const fields = new Fields(draft, "event");
  const like = events.find(({ id }) => id === draft.get("template"));
  draft.base = { ...usual, name: like?.name ?? "", method: METHODS[draft.get("form")][0] };
  return card(
    "home.new",
    form(
      draft,
      () => attempt(desk, () => create(desk, draft)),
      events.length > 0 && fields.choice("template", [null, ...events.map(eventOption)]),
      grid(fields.text("name", { required: true, maxlength: 200 }), fields.text("date", { type: "date" })),
      like
        ? [note("event.template.hint"), fields.tick("with_entrants")]
        : [
            fields.radios("form", Object.keys(METHODS), { after: () => draft.clear("method") }),
            fields.choice("method", METHODS[draft.get("form")], { words: "rules.method" }),
            folded("more", grid(fields.text("club"), fields.choice("preset", PRESETS, { words: "rules.preset" }))),
          ],
      row(submit("home.create", draft)),
    ),
  );
}

/** @param {Desk} desk @param {import("./draft.js").Draft} draft */
async function create(desk, draft) {
  const { template, with_entrants, name, date, form, club, preset, method } = draft.merged();
  const like = template && (await call(`tournaments/${template}/template`, desk.key));
  const settings = like ? like.event : { form, club, preset, rules: { method } };
  const { tournament } = await call("tournaments", desk.key, { ...settings, id: newId(), name, date });
  const plan = like && (await call(`tournaments/${template}/stages`, desk.key)).plan;
  if (like) remember(`wishes:${tournament}`, { ...like.wishes, ...(plan && planWishes(plan)) });
  else remember("usual event", { club, preset });
  for (const command of like ? [...like.settings, ...(with_entrants ? like.entrants : [])] : []) {
    await call(`tournaments/${tournament}/commands`, desk.key, { ...command, id: newId() });
  }
  draft.clear();
  desk.open(tournament);
}

/** @param {Desk} desk @param {Listed[]} events */
function listCard(desk, events) {
  const draft = draftOf(desk, "list");
  const shown = draft.get("all") ? events : events.slice(0, SHOWN);
  const item = (/** @type {Listed} */ event) =>
    h(
      "button",
      { class: "listed", key: event.id, onclick: () => desk.open(event.id) },
      h("b", null, h("bdi", null, event.name)),
      h("small", null, [event.date, t(`setup.event.form.${event.form}`), event.club].filter(Boolean).join(" · ")),
      event.final
        ? h("span", { class: "badge" }, t("final"))
        : h(
            "span",
            { class: "badge good" },
            event.seated ? t("round_of", { round: event.round, rounds: event.rounds }) : t("setup.home.unstarted"),
          ),
    );
  return card(
    "home.events",
    events.length ? shown.map(item) : note("home.none"),
    shown.length < events.length && row(button("show_all", () => draft.set("all", true))),
  );
}
