// How boards and matches came to a total.

import { formatNumber, t } from "../shared/language.js";
import { boardRange } from "../shared/seats.js";

/** With no decimals unless it has some. @param {number} value */
export function figure(value) {
  return formatNumber(value, Number.isInteger(value) ? 0 : 2);
}

/** @param {{method: string, boards: any[], total: Record<string, number>}} account */
export function boardSentences({ method, boards, total }) {
  const figures = Object.fromEntries(Object.entries(total).map(([name, value]) => [name, figure(value ?? 0)]));
  const points = method === "matchpoints";
  const short = total.played_for > 0 && total.factored_to - total.played_for > 1e-6;
  return [
    t(`why.method.${method}`),
    total.played_for ? t(points ? "why.earned" : "why.earned_imps", figures) : t("why.no_boards"),
    ...oddBoards(boards),
    short && t(points ? "why.factored" : "why.factored_imps", figures),
  ];
}

/** The boards that were not simply compared with a full field. @param {any[]} boards */
function oddBoards(boards) {
  /** @param {string} key @param {(board: any) => unknown} test */
  const about = (key, test) => {
    const numbers = boards.filter(test).map((each) => each.board);
    return numbers.length && t(key, { boards: boardRange(numbers), count: numbers.length });
  };
  /** @param {any} each */
  const awarded = ({ board, award, outcome, percent, value }) => {
    const worth = percent === null ? figure(value) : t("percent", { value: figure(percent) });
    const said = outcome
      ? t("why.award", { board, grade: t(`award.${award.grade}`), worth })
      : t("why.sit_out", { board, worth });
    const own = award.own_average !== null && Math.abs(award.own_average - (percent ?? value)) < 0.005;
    return own ? `${said} ${t("why.own_average")}` : said;
  };
  return [
    ...boards.filter((each) => each.award).map(awarded),
    about(
      "why.assigned",
      ({ outcome, direction, comparison }) => comparison && outcome[`${direction.toLowerCase()}_award`],
    ),
    about("why.fouled", ({ comparison }) => comparison?.group_sizes.length > 1),
    about("why.short", ({ comparison: c }) => c?.group_sizes.length === 1 && c.results < c.expected),
    about("why.unscored", (each) => each.value === null),
    about("why.hidden", (each) => each.hidden),
  ];
}

/** Teams, and pairs who are ranked on victory points. @param {any} account @param {(id: string) => string} called */
export function matchSentences(account, called) {
  /** @type {any[]} */
  const counted = account.matches.filter((/** @type {any} */ match) => match.points);
  const scales = new Set(counted.map((match) => scaleText(match)));
  return [
    t(`why.method.${account.method}`),
    ...(account.ranked_by === "points" ? scales : []),
    counted.some((match) => isRounded(match, account)) && t("why.whole_imps"),
    ...counted.map((match) => matchText(match, account, called)),
    !counted.length && t("why.no_matches"),
    ...(account.play ? oddBoards(account.play.boards) : []),
  ];
}

/** Whether a match's points are victory points, and not plain IMPs or boards won. @param {any} match */
function isConverted({ scale }) {
  return scale.most !== null && scale.name !== "board_a_match";
}

/** @param {any} match @param {{method: string}} account */
function isRounded(match, { method }) {
  const margins = match.margins ?? match.scores ?? [];
  return method !== "matchpoints" && isConverted(match) && !margins.every(Number.isInteger);
}

/** @param {{length: number, away: string | null, scale: {name: string, most: number | null, drawn: number}}} match */
function scaleText({ length, away, scale: { name, most, drawn } }) {
  if (most === null) return t("why.no_scale");
  if (name === "board_a_match") {
    return away && length
      ? t("why.board_worth", { won: figure(most / length), tied: formatNumber(drawn / length, drawn % length ? 1 : 0) })
      : "";
  }
  const called = name
    .replace(/^(wbf|ebu|acbl)/, (body) => body.toUpperCase())
    .replace("swiss", "Swiss")
    .replaceAll("_", " ");
  return t("why.scale", { name: called, drawn: figure(drawn), most: figure(most) });
}

/** @param {any} match @param {any} account @param {(id: string) => string} called */
function matchText(match, { id, method, ranked_by }, called) {
  const side = match.home === id ? 0 : 1;
  const round = match.round ?? boardRange(match.rounds);
  const points = figure(match.points[side]);
  const unit = isConverted(match) ? "matches.points" : method === "board_a_match" ? "why.points" : "why.net_imps";
  const worth = t(unit, { points, value: points });
  if (!match.away) return t(ranked_by === "points" ? "why.bye" : "why.free_pass", { round, points: worth });
  const knockout = ranked_by !== "points" && match.scale.most === null;
  const scores = match.imps ?? match.scores; // a pairs' match that was never played has none
  const [ours, theirs] = [side, 1 - side].map((at) => figure(scores?.[at] ?? 0));
  const result =
    method === "board_a_match"
      ? t("why.board_points", { ours: points, theirs: figure(match.points[1 - side]) })
      : t(match.imps ? "why.imps" : method === "matchpoints" ? "percent" : "why.net_imps", {
          ours,
          theirs,
          value: ours,
        });
  const source = match.points_from[side];
  const { carry_over = {}, fines = {} } = match.ruling ?? {};
  const carried = (carry_over[id] ?? 0) - (carry_over[side ? match.home : match.away] ?? 0);
  return [
    t("why.match", {
      round,
      names: called(side ? match.home : match.away),
      result: scores ? result : t("why.unplayed"),
    }),
    carried && t("why.match_carry_over", { amount: figure(carried) }),
    fines[id] && t("why.match_fine", { amount: figure(fines[id]) }),
    !knockout && method !== "board_a_match" && t("why.gives", { points: worth }),
    knockout && match.winner && match.ruling.winner && match.margins[0] === match.margins[1] && t("why.decided"),
    knockout && match.winner && t(match.winner === id ? "why.won" : "why.lost"),
    source !== "scale" && t(`why.source.${source}`),
    match.complete === false && t("why.running"),
  ]
    .filter(Boolean)
    .join(" ");
}
