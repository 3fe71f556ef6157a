// Playing an open board again, card by card, with the result that each card leads to.

import { inRing } from "../lib/arrays.js";
import {
  cardElement,
  contractElement,
  directionOf,
  northSouthScore,
  rankText,
  resultText,
  seatName,
  seatText,
  signed,
} from "../lib/bridge.js";
import { h, withNextDrawing } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { note } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { boardAddress, here, playAddress } from "./address.js";
import { chosenContract, contractMenus, ownLead } from "./play_contract.js";
import { playAfter } from "./play_rules.js";
import { playTable, tricksWon } from "./play_table.js";

/** @import { Known } from "../lib/queries.js" */
/** @import { Phone } from "./main.js" */
/** @import { Chosen } from "./play_contract.js" */
/** @import { Play } from "./play_rules.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
let retries = 0;

/** Whether the solver is at hand: not on a public copy, nor on a server without it. @param {Phone} phone */
export function canPlay(phone) {
  return Boolean(phone.ask("solver").answer?.available);
}

/** @param {Phone} phone @param {Api.BoardView} board @param {Api.DealView} deal */
export function playView(phone, board, deal) {
  const back = h("a", { href: boardAddress(board) }, `‹ ${t("board", board)}`);
  if (!canPlay(phone)) return [back, phone.ask("solver").answer && note(t("play.no_solver"))];
  const chosen = chosenContract(board, phone.me);
  const { contract, strain, declarer } = chosen;
  const play = playAfter(deal.hands, strain, declarer, (here().cards ?? "").split("-"));
  const question = /** @type {import("../lib/api.js").Params<"boards/{board}/play">} */ ({
    board: board.board,
    session: board.session,
    strain,
    declarer,
    cards: play.cards.join(),
  });
  const solved = play.legal.length ? phone.ask("boards/{board}/play", question, retries) : {};

  /** @param {string[]} cards @param {Chosen} to */
  const go = (cards, to = chosen) => {
    // Unlike following a link, this leaves the page scrolled where it is.
    history.pushState(null, "", playAddress(board, { contract: to.contract, declarer: to.declarer, cards }));
    phone.render();
    withNextDrawing(keepFocus);
  };
  const undo = () => play.cards.length > 0 && go(play.cards.slice(0, -1));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => (event.key === "Backspace" ? undo() : moveFocus(event));
  const retry = () => {
    retries++;
    phone.render();
  };
  const lead = !play.cards.length && ownLead(board, phone.me, chosen);
  const disabled = !play.cards.length;
  return [
    h("div", { class: "spread play-title" }, back, h("h2", null, contractElement(contract), ` ${seatName(declarer)}`)),
    h(
      "section",
      { class: "play stack", key: "play", "aria-label": t("play.again"), tabindex: -1, onkeydown },
      playTable(play),
      h(
        "p",
        { class: "spread turn", "aria-live": "polite" },
        play.legal.length ? turnText(play, chosen, solved) : endText(play, chosen, board.board),
      ),
      h(
        "div",
        { class: "choices", role: "group", "aria-label": t("play.choices") },
        choices(play, chosen, solved.answer, (card) => go([...play.cards, card])),
      ),
      h(
        "div",
        { class: "row" },
        lead && play.legal.includes(lead)
          ? button([`${t("play.own_lead")} `, cardElement(lead)], () => go([lead]), { key: "lead" })
          : [button(t("play.undo"), undo, { disabled }), button(t("play.restart"), () => go([]), { disabled })],
      ),
    ),
    trouble(solved, retry),
    contractMenus(chosen, (to) => go(to.strain === strain && to.declarer === declarer ? play.cards : [], to)),
    note(t("play.double_dummy")),
    note(t("play.marks")),
  ];
}

/** The tricks that declarer ends with after the best card for the side that is to play. @param {Play} play @param {Chosen} chosen @param {Api.PlayView} solved */
function bestTricks({ turn }, { declarer }, { choices }) {
  return (directionOf(turn) === directionOf(declarer) ? Math.max : Math.min)(...choices.map((each) => each.tricks));
}

/** @param {Play} play @param {Chosen} chosen @param {Known<Api.PlayView>} solved */
function turnText(play, chosen, { answer, refused }) {
  const result = answer && resultText(chosen.level, bestTricks(play, chosen, answer));
  return [
    h("b", null, t(play.trick.length ? "play.to_play" : "play.to_lead", { seat: seatName(play.turn) })),
    !refused && h("span", { class: "muted" }, answer ? t("play.best_play", { result }) : t("play.solving")),
  ];
}

/** @param {Play} play @param {Chosen} chosen @param {number} board */
function endText(play, { contract, declarer, level }, board) {
  const side = directionOf(declarer);
  const tricks = tricksWon(play, side);
  const score =
    northSouthScore(/** @type {import("../lib/bridge.js").Outcome} */ ({ contract, declarer, tricks }), board) *
    (side === "NS" ? 1 : -1);
  return [
    h("b", null, t("play.result", { count: tricks, result: resultText(level, tricks) })),
    h("b", null, `${seatText(side)} ${signed(score)}`),
  ];
}

/** A card can be played before its mark has come. @param {Play} play @param {Chosen} chosen @param {Api.PlayView | undefined} solved @param {(card: string) => void} choose */
function choices(play, chosen, solved, choose) {
  return play.legal.map((card) => {
    const tricks = solved?.choices.find((each) => each.card === card)?.tricks;
    const mark = tricks === undefined ? "" : resultText(chosen.level, tricks);
    const best = solved && tricks === bestTricks(play, chosen, solved);
    const words = [`${t(`bridge.strain.${card[0]}`)} ${rankText(card[1])}`, mark, best && t("play.best")];
    const props = { key: card, class: best && "best", "aria-label": words.filter(Boolean).join(", ") };
    return button([cardElement(card), h("small", null, mark || "·")], () => choose(card), props);
  });
}

/** @param {Known<Api.PlayView>} solved @param {() => void} retry */
function trouble({ answer, error, refused }, retry) {
  if (answer || !error) return null;
  const text = refused ? "play.not_solved" : error.code === "busy" ? "play.busy" : "refusal.offline";
  return h(
    "p",
    { class: "notice warn row", role: "status", key: "trouble" },
    t(text),
    refused && button(t("play.retry"), retry),
  );
}

/** The button that was pressed may be gone, and the keyboard should go on from the next player's cards. */
function keepFocus() {
  if (!document.activeElement?.matches("body, :disabled, .play")) return;
  const next = document.querySelector(".choices button") ?? document.querySelector(".play");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function moveFocus({ key, target, altKey, metaKey }) {
  if (!(key in ARROWS) || altKey || metaKey) return; // with those, an arrow is the browser's Back or Forward
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".choices button")]);
  inRing(cards, cards.indexOf(/** @type {HTMLElement} */ (target)) + ARROWS[key])?.focus();
}
