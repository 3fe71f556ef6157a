// Entering a board: level, strain, declarer, result, and East's confirmation.

import {
  cardElement,
  contractElement,
  outcomeElement,
  PASSED_OUT,
  parseContract,
  RANKS,
  rankText,
  resultText,
  SEATS,
  STRAINS,
  seatName,
  signed,
  strainElement,
} from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { boardHeading, named, numbered, scoreText, seated } from "./parts.js";
import { isEntered } from "./sittings.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./desk.js").Draft} Draft */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */
/** @typedef {import("../lib/bridge.js").Outcome} Outcome */

const LEVELS = [1, 2, 3, 4, 5, 6, 7];
const TRICKS = [...Array(14).keys()];

/** A draft to correct an outcome from. @param {Outcome} outcome @returns {Partial<Draft>} */
export function draftFrom({ contract, declarer, tricks, lead }) {
  const played = { declarer: declarer ?? undefined, tricks: tricks ?? undefined };
  return { ...parseContract(contract), ...played, leadSuit: lead?.[0], leadRank: lead?.[1] };
}

/** @param {Partial<Draft>} draft @returns {Outcome} */
function outcomeOf({ instead, level, strain, doubles = 0, declarer, tricks, leadSuit, leadRank }) {
  if (instead) return instead === "passed_out" ? { status: "played", contract: PASSED_OUT } : { status: instead };
  const lead = leadSuit && leadRank ? leadSuit + leadRank : null;
  return { status: "played", contract: `${level}${strain}${"X".repeat(doubles)}`, declarer, tricks, lead };
}

/** @param {string} label @param {string} kind @param {import("../lib/dom.js").Child[]} keys */
function keypad(label, kind, ...keys) {
  return h("fieldset", { key: kind }, h("legend", null, label), h("div", { class: `keys ${kind}` }, ...keys));
}

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function entryScreen(desk, sitting, entry) {
  /** @type {Partial<Draft>} */
  const draft = desk.draft(sitting, entry) ?? {};
  const { board } = entry;
  const { level, strain, declarer, doubles } = draft;
  const { lead } = outcomeOf({ ...draft, instead: undefined });

  /** @param {Partial<Draft>} change @param {boolean} chosen @param {import("../lib/dom.js").Child} face */
  const key = (change, chosen, face) =>
    button(face, () => desk.edit(sitting, entry, change), { "aria-pressed": chosen });
  const conclude = (/** @type {Partial<Draft>} */ change) => () => {
    desk.edit(sitting, entry, { instead: undefined, ...change });
    desk.show("confirm", sitting, { board });
  };
  const result = (/** @type {number} */ tricks) => {
    const over = tricks - 6 - (level ?? 0);
    const name = level ? (over ? signed(over) : t("table.made")) : "";
    return button([level ? resultText(level, tricks) : "·", h("small", null, tricks)], conclude({ tricks }), {
      disabled: !(level && strain && declarer),
      class: level && !over ? "made" : "",
      "aria-pressed": draft.tricks === tricks,
      "aria-label": `${name} (${t("table.tricks", { count: tricks })})`,
    });
  };
  const open = !sitting.finished;
  const instead = ["passed_out", open && "late_play", "skipped", open && isEntered(entry) && "deleted"];
  const back = () => {
    if (isEntered(entry) || sitting.finished) desk.edit(sitting, entry, null);
    desk.show("round");
  };
  return [
    boardHeading(board, button(t("table.back"), back)),
    keypad(
      t("contract"),
      "bids",
      LEVELS.map((each) => key({ level: each }, level === each, each)),
      STRAINS.map((each) => key({ strain: each }, strain === each, strainElement(each))),
      [1, 2].map((each) => key({ doubles: doubles === each ? 0 : each }, doubles === each, "X".repeat(each))),
    ),
    keypad(
      t("declarer"),
      "seats",
      SEATS.map((seat) => key({ declarer: seat }, declarer === seat, seatName(seat))),
    ),
    button(
      lead ? [t("table.lead"), " ", cardElement(lead)] : t("table.add_lead"),
      () => desk.show("lead", sitting, { board }),
      { key: "lead" },
    ),
    keypad(t("table.result"), "tricks", TRICKS.map(result)),
    h(
      "div",
      { class: "choices", key: "instead" },
      instead.map((what) => what && button(t(`table.instead.${what}`), conclude({ instead: what }))),
    ),
  ];
}

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function leadScreen(desk, sitting, entry) {
  const { leadSuit, leadRank } = desk.draft(sitting, entry) ?? {};
  const done = (/** @type {Partial<Draft>} */ change) => () => {
    desk.edit(sitting, entry, change);
    desk.show("entry", sitting, { board: entry.board });
  };
  const suit = (/** @type {string} */ each) => {
    const onclick = () => desk.edit(sitting, entry, { leadSuit: each, leadRank: undefined });
    return button(strainElement(each), onclick, { "aria-pressed": leadSuit === each });
  };
  const rank = (/** @type {string} */ each) =>
    button(rankText(each), done({ leadRank: each }), { disabled: !leadSuit, "aria-pressed": leadRank === each });
  return [
    boardHeading(entry.board, button(t("table.back"), done({}))),
    keypad(t("table.lead"), "suits", STRAINS.slice(0, 4).map(suit)),
    keypad(t("table.card"), "ranks", RANKS.map(rank)),
    button(t("table.no_lead"), done({ leadSuit: undefined, leadRank: undefined })),
  ];
}

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
export function confirmScreen(desk, sitting, entry) {
  const draft = desk.draft(sitting, entry);
  if (!draft) return entryScreen(desk, sitting, entry);
  const { board } = entry;
  const outcome = outcomeOf(draft);
  const confirm = () => {
    desk.submit(sitting, entry, outcome);
    if (sitting.finished) desk.show("receipt", sitting, { board, outcome });
    else if (outcome.status === "played") desk.show("board", sitting, { board });
    else desk.show("round");
  };
  return [
    boardHeading(board),
    outcomeCard(desk, sitting, outcome, board),
    outcome.status !== "played" && h("p", null, t(`table.means.${outcome.status}`)),
    button(t("table.confirm"), confirm, { class: "primary big" }),
    button(t("table.change"), () => desk.show("entry", sitting, { board }), { class: "big" }),
  ];
}

/** A result spelled out, so that a wrong declarer catches the eye. @param {Desk} desk @param {Sitting} sitting @param {Outcome} outcome @param {number} board */
export function outcomeCard(desk, sitting, outcome, board) {
  const { contract, declarer, tricks, lead } = outcome;
  const bid = outcome.status === "played" && parseContract(contract);
  const id = seated(sitting).find(({ seat }) => seat.includes(declarer ?? "?"))?.id;
  return h(
    "div",
    { class: "card verdict", key: "verdict" },
    bid && declarer && id && typeof tricks === "number"
      ? [
          h("p", { class: "huge" }, contractElement(contract ?? ""), ` ${resultText(bid.level, tricks)}`),
          h(
            "p",
            { class: "large" },
            `${t("table.by", { seat: seatName(declarer) })} · ${t("table.tricks", { count: tricks })}`,
          ),
          h("p", { class: "muted" }, named(desk, id) || numbered(desk, id)),
        ]
      : h("p", { class: "large" }, outcomeElement(outcome)),
    lead && h("p", null, t("table.lead"), " ", cardElement(lead)),
    outcome.status === "played" && h("p", { class: "score" }, scoreText(outcome, board)),
  );
}
