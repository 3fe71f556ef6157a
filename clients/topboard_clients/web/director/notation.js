// Results as a director types them: `4SX N -1`, `3NT W 9 H4`, `pass`, `-420`, `A+ A-`, `60/40`.

import { northSouthScore, PASSED_OUT, parseContract } from "../lib/bridge.js";
import { language, t } from "../lib/language.js";

const HIGHEST_SCORE = 7600; // thirteen down, redoubled and vulnerable
const PLAYED = /^([1-7]) ?(NT|[CDHSN]) ?(X{0,2}) ?([NESW]) ?(=|[+-]? ?\d{1,2})(?: (\S+))?$/;
// A space alone may part the two, but not in `60 40`, which could be a slip in a score.
const AVERAGES = /^(?!\d+ \d)(A[+=-]?|\d{1,3}%?)(?: ?\/ ?| )(A[+=-]?|\d{1,3}%?)$/;
const SIGNS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S", "−": "-", "–": "-" };
/** Kløver and ruter; øst and vest; middels. Only in Norwegian, since `KD` is a diamond in English. */
const NORWEGIAN = { K: "C", R: "D", Ø: "E", V: "W", M: "A" };
const NORWEGIAN_RANKS = { E: "A", D: "Q", KN: "J" };
const WORDS = {
  not_played: ["NP", "NOT PLAYED", "IS", "IKKE SPILT"],
  late_play: ["LATE", "SENERE"],
  pending: ["?"],
  deleted: ["DELETE", "SLETT"],
};

/** What was typed is not a result; the message says why. */
export class NotationError extends Error {}

/** @param {string} typed @returns {import("../lib/bridge.js").Outcome} with a score only if no contract was given */
export function readOutcome(typed) {
  const text = swapped(typed.toUpperCase(), SIGNS).replace(/\s+/g, " ").trim();
  const status = Object.entries(WORDS).find(([, words]) => words.includes(text))?.[0];
  if (status) return { status };
  if (["P", "PASS", "AP"].includes(text)) return { contract: PASSED_OUT };
  if (/^[+-]\d{2,}$/.test(text)) {
    if (Math.abs(Number(text)) > HIGHEST_SCORE)
      throw new NotationError(t("notation.too_high", { text, most: HIGHEST_SCORE }));
    if (Number(text) % 10) throw new NotationError(t("notation.not_a_score", { text }));
    return { score: Number(text) };
  }
  if (/^\d{1,3}0$/.test(text)) throw new NotationError(t("notation.no_sign", { text }));
  const english = language === "nb" ? swapped(text, NORWEGIAN) : text;
  const averages = AVERAGES.exec(english);
  if (averages) return { ns_award: average(averages[1]), ew_award: average(averages[2]) };
  const played = PLAYED.exec(english);
  if (!played) throw new NotationError(t("notation.unread"));
  const [, level, strain, doubles, declarer, result, lead] = played;
  const over = result === "=" ? 0 : Number(result.replace(" ", ""));
  const tricks = /^\d/.test(result) ? over : Number(level) + 6 + over;
  if (tricks < 0 || tricks > 13) throw new NotationError(t("notation.tricks", { tricks }));
  const contract = `${level}${strain === "N" ? "NT" : strain}${doubles}`;
  return { contract, declarer, tricks, lead: lead ? card(text.slice(-lead.length)) : null };
}

/** The table's own result, as `readOutcome` reads it in every language. @param {import("../lib/bridge.js").Outcome} outcome */
export function writeOutcome({ contract, declarer, tricks, lead, score }) {
  const bid = parseContract(contract);
  if (contract === PASSED_OUT && !score) return "pass";
  if (!bid || !declarer || typeof tricks !== "number") return typeof score === "number" ? writeScore(score) : "";
  const over = tricks - bid.level - 6;
  return [contract, declarer, over ? `${over > 0 ? "+" : ""}${over}` : "=", lead].filter(Boolean).join(" ");
}

/** @param {number} score */
export function writeScore(score) {
  return score ? `${score > 0 ? "+" : ""}${score}` : "pass";
}

/** North-South's score for what was read. @param {import("../lib/bridge.js").Outcome} outcome @param {number} board */
export function scoreOf(outcome, board) {
  const marked = outcome.vulnerable ? 1 + ["None", "NS", "EW", "All"].indexOf(outcome.vulnerable) : board;
  return outcome.contract ? northSouthScore(outcome, marked) : outcome.score; // boards 1 to 4 have each vulnerability
}

/** @param {string} text @param {Record<string, string>} letters */
function swapped(text, letters) {
  return [...text].map((letter) => letters[letter] ?? letter).join("");
}

/** Law 12C2. @param {string} text */
function average(text) {
  if (text[0] === "A") {
    const grade = text === "A+" ? "average_plus" : text === "A-" ? "average_minus" : "average";
    return { kind: "artificial", grade, percent: null };
  }
  const percent = Number.parseInt(text, 10);
  if (percent > 100) throw new NotationError(t("notation.unread"));
  // Directors say 60 and 40 for average plus and minus, which follow a pair's own average (Law 12C2c).
  const grade = percent > 50 ? "average_plus" : percent < 50 ? "average_minus" : "average";
  return { kind: "artificial", grade, percent: [40, 50, 60].includes(percent) ? null : percent };
}

/** @param {string} text */
function card(text) {
  const plain = text.replace("10", "T");
  const rank = /** @type {Record<string, string>} */ (NORWEGIAN_RANKS)[plain.slice(1)] ?? plain.slice(1);
  const readings = language === "nb" ? [swapped(plain[0], NORWEGIAN) + rank] : [plain, [...plain].reverse().join("")];
  const found = readings.find((reading) => /^[CDHS][2-9TJQKA]$/.test(reading));
  if (!found) throw new NotationError(t("notation.not_a_card", { text }));
  return found;
}

/** The pattern of a field for boards. */
export const BOARDS = "\\s*\\d{1,4}(\\s*[\\-–]\\s*\\d{1,4})?([ ,]+\\d{1,4}(\\s*[\\-–]\\s*\\d{1,4})?)*\\s*";

/** `1-3, 7` @param {string} text */
export function boardsIn(text) {
  return [...text.matchAll(/(\d+)(?:\s*[-–]\s*(\d+))?/g)].flatMap(([, from, to = from]) => {
    const [first, last] = [Number(from), Number(to)].sort((a, b) => a - b);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/**
 * What to ask before an odd score is saved, and the words for yes.
 * @param {import("../lib/bridge.js").Outcome} outcome @param {number} board @returns {[string, string] | null}
 */
export function oddScoreQuestion(outcome, board) {
  if (!isOddScore(outcome, board)) return null;
  return [t("results.odd", { score: writeScore(outcome.score ?? 0), board }), t("results.odd.save")];
}

/** Whether it is a bare score that no contract gives on this board (Law 77). @param {import("../lib/bridge.js").Outcome} outcome @param {number} board */
function isOddScore({ contract, score, vulnerable }, board) {
  if (contract || !score) return false;
  const bids = [..."1234567"].flatMap((level) =>
    ["C", "H", "NT"].flatMap((strain) => ["", "X", "XX"].map((doubles) => level + strain + doubles)),
  );
  const gives = (/** @type {string} */ bid, /** @type {string} */ declarer) =>
    Array.from({ length: 14 }, (_, tricks) => scoreOf({ contract: bid, declarer, tricks, vulnerable }, board)).includes(
      score,
    );
  return !bids.some((bid) => gives(bid, "N") || gives(bid, "E"));
}
