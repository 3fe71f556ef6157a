// With no tournament open: start one, pick one, or open a file.

import { ApiClient } from "../../lib/api.js";
import { recall, remember } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { refusalText, t } from "../../lib/language.js";
import { card, folded, grid, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, submit } from "./forms.js";
import { openingCard } from "./opening.js";
import { planWishes } from "./options.js";
import { METHODS, PRESETS } from "./scoring.js";

/** @typedef {import("../desk.js").Desk} Desk */

const FRESH_MS = 5000;
const SHOWN = 12;

/** @param {Desk} desk */
export function eventsOf(desk) {
  return desk.queries.get("/tournaments", {}, Math.floor(Date.now() / FRESH_MS));
}

/** @param {Api.ListedTournament} event @returns {[string, string]} */
export function eventOption({ id, name, date }) {
  return [id, [name, date].filter(Boolean).join(", ")];
}

/** @param {Desk} desk */
export function homeView(desk) {
  const { answer, error } = eventsOf(desk);
  /** @type {Api.ListedTournament[]} */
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

/** @param {Desk} desk @param {Api.ListedTournament[]} events */
function newCard(desk, events) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const usual = { date: today, form: "pairs", preset: "standard", club: "", ...recall("usual event") };
  const draft = draftOf(desk, "new", usual);
  const fields = new Fields(draft, "event");
  const like = events.find(({ id }) => id === draft.get("template"));
  draft.base = { ...usual, name: like?.name ?? "", method: METHODS[draft.get("form")][0] };
  return card(
    t("setup.home.new"),
    draftForm(
      draft,
      () => desk.attempt(() => create(desk, draft)),
      events.length > 0 && fields.choice("template", [null, ...events.map(eventOption)]),
      grid(fields.text("name", { required: true, maxlength: 200 }), fields.text("date", { type: "date" })),
      like
        ? [note(t("setup.event.template.hint")), fields.tick("with_entrants")]
        : [
            fields.radios("form", Object.keys(METHODS), { after: () => draft.clear("method") }),
            fields.choice("method", METHODS[draft.get("form")], { words: "rules.method" }),
            folded(
              t("setup.more"),
              grid(fields.text("club"), fields.choice("preset", PRESETS, { words: "rules.preset" })),
            ),
          ],
      row(submit(t("setup.home.create"), draft)),
    ),
  );
}

/** @param {Desk} desk @param {import("./draft.js").Draft} draft */
async function create(desk, draft) {
  const { template, with_entrants, name, date, form, club, preset, method } = draft.merged();
  const earlier = new ApiClient(desk.key, template);
  const like = template ? await earlier.ask("template") : null;
  const settings = like ? like.event : { form, club, preset, rules: { method } };
  const commands = like ? [...like.settings, ...(with_entrants ? like.entrants : [])] : [];
  const plan = like && (await earlier.ask("stages")).plan;
  const wanted = { ...settings, name, date, commands };
  const { tournament } = await desk.api.ask("POST /tournaments", {}, { ...wanted, id: draft.idFor(wanted) });
  if (like) remember(`wishes:${tournament}`, { ...like.wishes, ...(plan && planWishes(plan)) });
  else remember("usual event", { club, preset });
  draft.clear();
  desk.open(tournament);
}

/** @param {Desk} desk @param {Api.ListedTournament[]} events */
function listCard(desk, events) {
  const draft = draftOf(desk, "list");
  const shown = draft.get("all") ? events : events.slice(0, SHOWN);
  const item = (/** @type {Api.ListedTournament} */ event) =>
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
    t("setup.home.events"),
    events.length ? shown.map(item) : note(t("setup.home.none")),
    shown.length < events.length && row(button(t("setup.show_all"), () => draft.set("all", true))),
  );
}
