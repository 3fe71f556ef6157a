// How boards and matches came to a total.

import { figure, formatNumber, t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";

/** @typedef {Api.TeamsExplanation | Api.VictoryPointExplanation} ByMatches */
/** @typedef {Partial<Api.MatchView> & Omit<Api.PairsMatchAccount, "round" | "scores"> & Partial<Api.PairsMatchAccount>} Match of teams or of pairs, once it counts */

/** @param {Api.PlayExplanation} account */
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

/** The boards that were not simply compared with a full field. @param {Api.PlayExplanation["boards"]} boards */
function oddBoards(boards) {
  const open = boards.flatMap((each) => ("hidden" in each ? [] : each));
  const hidden = boards.filter((each) => "hidden" in each);
  /** @param {string} key @param {{board: number}[]} some */
  const about = (key, some) =>
    some.length &&
    t(key, { boards: boardRange(some.map((each) => each.board).sort((a, b) => a - b)), count: some.length });
  /** @param {Api.BoardAccount} each */
  const awarded = ({ board, award, outcome, percent, value }) => {
    if (!award || value === null) return "";
    const worth = percent === null ? figure(value) : t("percent", { value: figure(percent) });
    const said = outcome
      ? t("why.award", { board, grade: t(`award.${award.grade}`), worth })
      : t("why.sit_out", { board, worth });
    const own = award.own_average !== null && Math.abs(award.own_average - (percent ?? value)) < 0.005;
    return own ? `${said} ${t("why.own_average")}` : said;
  };
  const assigned = open.filter(
    ({ outcome, direction, comparison }) => comparison && outcome?.[direction === "NS" ? "ns_award" : "ew_award"],
  );
  const fouled = open.filter(({ comparison }) => comparison && comparison.group_sizes.length > 1);
  const short = open.filter(({ comparison: c }) => c?.group_sizes.length === 1 && c.results < c.expected);
  const unscored = open.filter((each) => each.value === null);
  return [
    ...[...open].sort((a, b) => a.session - b.session || a.board - b.board).map(awarded),
    about("why.assigned", assigned),
    about("why.fouled", fouled),
    about("why.short", short),
    about("why.unscored", unscored),
    about("why.hidden", hidden),
  ];
}

/** Teams, and pairs who are ranked on victory points. @param {ByMatches} account @param {(id: string) => string} called */
export function matchSentences(account, called) {
  const counted = /** @type {Match[]} */ (account.matches).filter((match) => match.points);
  const scales = new Set(counted.map((match) => scaleText(match)));
  return [
    t(`why.method.${account.method}`),
    ...(account.ranked_by === "points" ? scales : []),
    counted.some((match) => isRounded(match, account)) && t("why.whole_imps"),
    ...counted.map((match) => matchText(match, account, called)),
    !counted.length && t("why.no_matches"),
    ...("play" in account ? oddBoards(account.play.boards) : []),
  ];
}

/** Whether a match's points are victory points, and not plain IMPs or boards won. @param {Match} match */
function isConverted({ scale }) {
  return scale.most !== null && scale.name !== "board_a_match";
}

/** @param {Match} match @param {{method: string}} account */
function isRounded(match, { method }) {
  const margins = match.margins ?? match.scores ?? [];
  return method !== "matchpoints" && isConverted(match) && !margins.every(Number.isInteger);
}

/** @param {Match} match */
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

/** @param {Match} match @param {ByMatches} account @param {(id: string) => string} called */
function matchText(match, { id, method, ranked_by }, called) {
  const side = match.home === id ? 0 : 1;
  const round = match.round ?? boardRange(match.rounds ?? []);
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
  const [carry_over, fines] = [match.ruling?.carry_over ?? {}, match.ruling?.fines ?? {}];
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
    knockout && match.winner && match.ruling?.winner && match.margins?.[0] === match.margins?.[1] && t("why.decided"),
    knockout && match.winner && t(match.winner === id ? "why.won" : "why.lost"),
    source !== "scale" && t(`why.source.${source}`),
    match.complete === false && t("why.running"),
  ]
    .filter(Boolean)
    .join(" ");
}
