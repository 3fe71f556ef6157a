// A review's boards, each of which opens to show what one trick was worth.

import { outcomeText, signed } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardAddress, playAddress } from "./address.js";
import { canPlay } from "./play.js";
import { bars, boardLabel, differenceText, leadText, line, plusMinus } from "./review_parts.js";

/** @typedef {import("./main.js").Phone} Phone */

/** @type {Set<string>} */
const opened = new Set();

/**
 * @param {Phone} phone
 * @param {Api.ReviewBoard} board
 * @param {import("./review_parts.js").Scale} scale
 * @param {string} list that it stands in, since one board may be in several
 */
export function boardRow(phone, board, scale, list) {
  const key = `${list}/${board.round}/${board.board}`;
  /** @param {ToggleEvent} toggle */
  const ontoggle = (toggle) => {
    if (/** @type {HTMLDetailsElement} */ (toggle.currentTarget).open) opened.add(key);
    else opened.delete(key);
    phone.render();
  };
  const label = boardLabel(board, phone.pages.event.sessions.length > 1);
  return h(
    "details",
    { class: "reviewed", key, open: opened.has(key), ontoggle },
    h("summary", { class: "two-ways" }, h("span", null, label), bars(board, scale)),
    opened.has(key) && workings(phone, board, scale),
  );
}

/** @param {Phone} phone @param {Api.ReviewBoard} board @param {import("./review_parts.js").Scale} scale */
function workings(phone, board, scale) {
  const { score, role, one_more, one_fewer, usual, tricks, double_dummy: found } = board;
  const sentences = [
    [
      score !== null && t(`review.you.${role}`, { score: signed(score) }),
      usual && t("review.usual", { count: usual.count, of: board.others, contract: outcomeText(usual.outcome) }),
    ],
    [
      tricks !== null && t("review.tricks.field", { count: board.in_strain, tricks: plusMinus(tricks) }),
      typeof found?.tricks === "number" && t("review.tricks.best", { tricks: signed(found.tricks) }),
      leadText(board),
    ],
    [
      found && t("review.par", { par: signed(found.par) }),
      typeof found?.score === "number" && t("review.par.contract", { score: signed(found.score) }),
    ],
  ];
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      null,
      one_more && line(t("review.one_more"), bars(one_more, scale), "supposed"),
      one_fewer && line(t("review.one_fewer"), bars(one_fewer, scale), "supposed"),
    ),
    h("p", null, differenceText(board)),
    sentences.map((each) => h("p", null, each.filter(Boolean).join(" "))),
    h(
      "p",
      { class: "spread" },
      h("a", { href: boardAddress(board) }, t("review.see_board")),
      board.has_deal && canPlay(phone) && h("a", { href: playAddress(board) }, t("play.again")),
    ),
  );
}
