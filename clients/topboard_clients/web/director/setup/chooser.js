// The adviser's suggestions, best first, and then any movement at all.

import { queryString } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { formatNumber, t } from "../../lib/language.js";
import { folded, grid, note, row } from "../../ui/layout.js";
import { progress } from "../../ui/progress.js";
import { button, fileButton, listed, radioOption, TABLE_FILES } from "../../ui/widgets.js";
import { refusalText } from "../wording.js";
import { Fields } from "./fields.js";
import { DRAWN, optionFields, sectionCount } from "./options.js";

/** @typedef {import("../desk.js").Desk} Desk */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./options.js").Chosen} Chosen */

const KINDS_SHOWN = 4;
const TYPING_MS = 250;
/** @type {Record<string, {least: number, kinds: string[]}>} */
const FORMS = {
  pairs: { least: 3, kinds: ["monrad", "barometer", "howell", "mitchell", "mitchell_switched", "web", "hesitation"] },
  teams: { least: 2, kinds: ["round_robin", "double_round_robin", "american_whist", "swiss", "knockout"] },
  individual: { least: 8, kinds: ["individual", "rainbow"] },
};

let typed = { path: "", at: 0 };

/**
 * @param {Desk} desk
 * @param {Draft} draft
 * @param {number} field how many are to play, unless the director lists them
 * @param {{fixedOnly?: boolean}} [limits]
 * @returns {{chosen: Chosen | undefined, view: HTMLElement}}
 */
export function chooser(desk, draft, field, { fixedOnly = false } = {}) {
  const count = listed(draft.get("entrants")).length || field;
  const sections = sectionCount(draft) ?? 1;
  draft.base.copies = Math.max(draft.base.copies, sections);
  const { form } = desk.connection.pages.event;
  const fields = new Fields(draft, "options");
  const allowed = (/** @type {string} */ kind) => !DRAWN.includes(kind) || (!fixedOnly && sections === 1);
  const { answer, error, waiting } = advice(desk, draft, count);
  const suggestions = (answer?.suggestions ?? []).filter((each) => allowed(each.kind));
  const kinds = FORMS[form].kinds.filter(allowed);
  Object.assign(draft.base, {
    kind: kinds[0],
    boards_per_round: form === "teams" ? 8 : 3,
    redeal: draft.get("copies") <= sections,
  });

  const pick = draft.get("pick");
  const usual = suggestions.filter((each) => each.kind === draft.get("usual_kind"));
  const own = ["other", "custom", "by_hand"].includes(pick);
  const suggested = own
    ? undefined
    : (suggestions.find((each) => nameOf(each) === pick) ??
      usual.find((each) => each.boards_per_round === draft.get("usual_boards")) ??
      usual[0] ??
      suggestions[0]);
  const custom = pick === "custom" ? draft.get("custom") : undefined;
  const other = pick === "other" && count >= 2 ? { kind: draft.get("kind") } : undefined;
  const byHand = pick === "by_hand" && count >= 2 ? { kind: pick } : undefined;
  const chosen = suggested ?? custom ?? other ?? byHand;
  // The best of each kind, so that a club finds the movement that it knows.
  const firsts = suggestions.filter((each) => each === suggestions.find((other) => other.kind === each.kind));
  const few = [...firsts.slice(0, KINDS_SHOWN), suggestions[1], suggested];
  const shown = suggestions.filter((each) => few.includes(each) || draft.get("all"));

  /** @param {string} name @param {boolean} checked @param {import("../../lib/dom.js").Child} words */
  const option = (name, checked, words) =>
    radioOption(name, words, { name: "movement", checked, onchange: () => draft.set("pick", name) });
  const view = h(
    "div",
    { class: "stack", key: "chooser" },
    grid(
      fields.number("boards", 1, 400, { required: true, disabled: own }),
      (count >= 2 * FORMS[form].least || sections > 1) &&
        fields.number("section_count", 1, 26, { hint: true, disabled: listed(draft.get("sections")).length > 0 }),
      fields.number("copies", 1, 10_000, { hint: true }),
      form === "pairs" && fields.choice("winners", [null, 1, 2]),
    ),
    count < FORMS[form].least && note(t("setup.advice.count", { least: FORMS[form].least })),
    waiting && desk.connection.online && progress("movements"),
    error && h("p", { class: "notice warn" }, refusalText(error)),
    h(
      "div",
      { class: "options", role: "radiogroup", "aria-label": t("setup.tab.movement") },
      shown.map((each) => option(nameOf(each), each === suggested, described(each, each === suggestions[0]))),
      shown.length < suggestions.length && button(t("setup.advice.more"), () => draft.set("all", true)),
      option("other", pick === "other", h("b", null, t("setup.advice.other"))),
      option("custom", pick === "custom", h("b", null, t("setup.kind.custom"))),
      !fixedOnly && option("by_hand", pick === "by_hand", h("b", null, t("setup.advice.by_hand"))),
    ),
    pick === "other" && otherFields(fields, kinds),
    pick === "custom" && customFields(desk, fields),
    // It stays while the adviser is asked again, since some of its fields change the question.
    count >= 2 && !byHand && folded(t("setup.options"), optionFields(fields, form, chosen?.kind ?? "")),
  );
  return { chosen, view };
}

/** The adviser takes a moment, so it is not asked about half a number. @param {Desk} desk @param {Draft} draft @param {number} entrants */
function advice(desk, draft, entrants) {
  const { form } = desk.connection.pages.event;
  const [boards, copies, winners] = ["boards", "copies", "winners"].map((name) => draft.get(name));
  if (entrants < FORMS[form].least || !boards) return { waiting: false };
  const asked = { entrants, boards, copies, winners, sections: sectionCount(draft) };
  const path = queryString(asked);
  if (typed.path !== path) {
    typed = { path, at: Number.POSITIVE_INFINITY };
    setTimeout(() => {
      if (typed.path === path) typed.at = 0;
      desk.redraw();
    }, TYPING_MS);
  }
  const { answer, error } = typed.at
    ? { answer: undefined, error: undefined }
    : desk.queries.get("advice", asked, desk.query("setup")?.rules ?? null);
  return { answer, error, waiting: !answer && !error };
}

/** @param {Api.Suggestion} suggestion */
function nameOf({ kind, rounds, boards_per_round }) {
  return `${kind} ${rounds} ${boards_per_round}`;
}

/** @param {Api.Suggestion} found a suggestion, or the club's own movement @param {boolean} [best] */
export function described(found, best = false) {
  const facts = [
    t("setup.shape", { ...found, count: found.rounds }),
    t("setup.advice.boards", found),
    found.boards_in_play !== found.boards && t("setup.advice.in_play", found),
    found.winners === 2 && t("setup.advice.two_winners"),
    found.sections > 1 && t("setup.advice.sections", found),
    found.sit_out_boards > 0 && t("setup.advice.sit_out", { count: found.sit_out_boards }),
    found.redeal && t("setup.advice.redeal"),
    found.sharing && t("setup.advice.sharing"),
    found.qf !== null && t("setup.advice.balance", { qf: formatNumber(found.qf, 0) }),
  ];
  return [
    h("b", null, t(`setup.kind.${found.kind}`)),
    " ",
    best && h("span", { class: "badge good" }, t("setup.advice.best")),
    h("small", null, facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {Fields} fields @param {string[]} kinds */
function otherFields(fields, kinds) {
  const kind = fields.draft.get("kind");
  const knockout = kind === "knockout";
  return grid(
    fields.choice("kind", kinds, { words: "kind" }),
    !knockout && fields.number("rounds", 1, 500, { required: DRAWN.includes(kind), hint: !DRAWN.includes(kind) }),
    fields.number("boards_per_round", 1, 64, {
      required: true,
      words: knockout ? "options.boards_per_segment" : undefined,
    }),
    kind.endsWith("round_robin") && fields.tick("redeal"),
  );
}

/** @param {Desk} desk @param {Fields} fields */
function customFields(desk, fields) {
  const { draft } = fields;
  const read = (/** @type {File} */ file) =>
    desk.attempt(async () => {
      draft.clear("custom");
      const { boards_per_round, copies, winners } = draft.merged();
      const params = { form: desk.connection.pages.event.form, boards_per_round, copies, winners };
      draft.set("custom", await desk.api.ask("POST /movements/read", params, file));
    });
  const found = draft.get("custom");
  return h(
    "div",
    { class: "stack", key: "custom" },
    note(t("setup.custom.hint")),
    grid(fields.number("boards_per_round", 1, 64, { hint: true, after: () => draft.clear("custom") })),
    row(fileButton(t("setup.custom.file"), TABLE_FILES, read)),
    found && h("p", { class: "preview" }, described(found), h("small", null, t("setup.custom.entrants", found))),
  );
}
