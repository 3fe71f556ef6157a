// The play of the cards (Laws 41 and 44), so that a card moves at once, however slow the network or the solver.

import { RANKS, SEATS } from "../lib/bridge.js";

/** @typedef {{seat: string, card: string}[]} Trick in the order of play */

/**
 * @typedef {object} Play
 * @property {string[]} cards those played, each as suit then rank
 * @property {Record<string, string[]>} hands what is left
 * @property {string} turn
 * @property {string[]} legal none once all are played
 * @property {Trick} trick the one in progress
 * @property {{trick: Trick, winner: string}[]} completed
 */

/**
 * The play after these cards, as far as they are legal.
 * @param {Record<string, string>} dealt @param {string} strain @param {string} declarer @param {string[]} cards
 */
export function playAfter(dealt, strain, declarer, cards) {
  const hands = Object.fromEntries(SEATS.map((seat) => [seat, cardsOf(dealt[seat])]));
  const turn = leftOf(declarer);
  /** @type {Play} */
  const play = { cards: [], hands, turn, legal: hands[turn], trick: [], completed: [] };
  for (const card of cards) {
    if (!play.legal.includes(card)) break;
    play.cards.push(card);
    play.trick.push({ seat: play.turn, card });
    hands[play.turn] = hands[play.turn].filter((each) => each !== card);
    play.turn = play.trick.length < 4 ? leftOf(play.turn) : winnerOf(play.trick, strain);
    if (play.trick.length === 4) play.completed.push({ trick: play.trick.splice(0), winner: play.turn });
    const following = hands[play.turn].filter((each) => each[0] === play.trick[0]?.card[0]);
    play.legal = following.length ? following : hands[play.turn];
  }
  return play;
}

/** @param {string} hand spades.hearts.diamonds.clubs */
function cardsOf(hand) {
  return hand.split(".").flatMap((ranks, suit) => [...ranks].map((rank) => "SHDC"[suit] + rank));
}

/** @param {string} seat */
function leftOf(seat) {
  return SEATS[(SEATS.indexOf(seat) + 1) % 4];
}

/** @param {Trick} trick @param {string} strain */
function winnerOf(trick, strain) {
  const beats = (/** @type {string} */ card, /** @type {string} */ best) =>
    card[0] === best[0] ? RANKS.indexOf(card[1]) < RANKS.indexOf(best[1]) : card[0] === strain;
  return trick.reduce((best, each) => (beats(each.card, best.card) ? each : best)).seat;
}
