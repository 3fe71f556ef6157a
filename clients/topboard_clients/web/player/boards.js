// My scorecard, and the boards that are open to all.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { handDiagram } from "../ui/hand.js";
import { scorecard, scorecardRoute } from "../ui/scorecard.js";
import { traveller } from "../ui/traveller.js";
import { boardAddress, here, playAddress } from "./address.js";
import { fingerprintsCard } from "./fingerprints.js";
import { canPlay, playView } from "./play.js";

/** @typedef {import("./main.js").Phone} Phone */
/** @typedef {{session: number, board: number}} Board */

/** @param {Phone} phone */
export function scorecardView(phone) {
  const { event, boards } = phone.pages;
  const edition = [boards, event.round, event.stage, phone.watch(`played/${phone.me}`)];
  const [route, me] = /** @type {const} */ ([scorecardRoute(event), { entrant: phone.me }]);
  const own = phone.askOwn?.(route, me, edition);
  const { answer, refused } = own && !own.refused ? own : phone.ask(route, me, edition);
  if (!answer && !refused) return null;
  const address = (/** @type {Board} */ each) =>
    boards.open.some((open) => `${open}` === `${[each.session, each.board]}`) ? boardAddress(each) : undefined;
  const card = answer && scorecard(answer, phone.me, address);
  const hint = own?.refused ? "player.link.replaced" : "player.link.get";
  const closed = [t(`player.closed.${boards.when}`), boards.links && t(hint)].filter(Boolean).join(" ");
  const linked = boards.links && own && !own.refused;
  return [
    !event.final && h("p", { class: "muted", key: "why" }, linked ? t(`player.link.${event.form}`) : closed),
    card || h("p", null, t("player.nothing_played")),
  ].flat();
}

/** @param {Phone} phone */
export function boardsView(phone) {
  const { event, boards } = phone.pages;
  /** @type {Board[]} */
  const open = boards.open.map(([session, board]) => ({ session, board }));
  const at = open.findIndex(({ session, board }) => `${session}` === here().session && `${board}` === here().board);
  if (at >= 0) return oneBoard(phone, open, at);
  const sessions = [...new Set(open.map((each) => each.session))];
  const link = (/** @type {Board} */ each) =>
    h("a", { class: "board", key: each.board, href: boardAddress(each), "aria-label": t("board", each) }, each.board);
  return [
    !event.final && h("p", { class: "muted" }, t(`player.opens.${boards.when}`)),
    ...sessions.flatMap((session) => [
      sessions.length > 1 && h("h2", null, t("session", { session })),
      h("div", { class: "boards" }, open.filter((each) => each.session === session).map(link)),
    ]),
    fingerprintsCard(phone),
  ];
}

/** @param {Phone} phone @param {Board[]} open @param {number} at */
function oneBoard(phone, open, at) {
  const { session, board } = open[at];
  const { event, boards } = phone.pages;
  const edition = [boards.changes, event.round, event.stage === "over"];
  const { answer } = phone.ask("boards/{board}", { board, session, entrant: phone.me }, edition);
  if (here().play && answer?.deal) return playView(phone, answer, answer.deal);
  const link = (/** @type {number} */ to, /** @type {string} */ text) =>
    open[to] ? h("a", { key: text, href: boardAddress(open[to]) }, t(text)) : h("span");
  const again = canPlay(phone) && h("a", { class: "play-again", href: playAddress(open[at]) }, t("play.again"));
  const title = h("h2", null, t("board", { board }));
  return [
    h("div", { class: "spread pager" }, link(at - 1, "previous"), title, link(at + 1, "next")),
    answer?.deal && h("section", { class: "card stack" }, again, handDiagram(answer.deal)),
    answer && traveller(answer, [phone.me]),
  ];
}
