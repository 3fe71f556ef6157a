// The table as this device knows it: the server's last page, with what the device has sent since laid over it.

/** @typedef {import("../shared/outbox.js").Sent} Sent */
/** @typedef {{name: string, member: string}} Player */
/** @typedef {{team: string, players: Player[]}} Entrant */

/**
 * @typedef {object} Entry
 * @property {number} board
 * @property {string} [version]
 * @property {string} [status]
 * @property {string} [by]
 * @property {import("../shared/bridge.js").Outcome} [outcome] only while its sitting is open
 * @property {boolean} [traveller] whether the table may see it
 * @property {Sent["status"]} [progress]
 */

/**
 * @typedef {object} Sitting
 * @property {number} round
 * @property {number} session
 * @property {number} segment
 * @property {string} draw
 * @property {string[]} ns
 * @property {string[]} ew
 * @property {Entry[]} boards none for a sit-out
 * @property {boolean} finished
 * @property {Record<string, number[]>} line_ups
 * @property {{entrant: string, round: number, table: string, seat: string | null}[]} next
 */

/** @param {Sent} sent */
export function isUndecided({ status }) {
  return status !== "accepted" && status !== "refused";
}

/** @param {Entry} entry */
export function isEntered({ status }) {
  return status !== undefined && status !== "deleted";
}

/** Whether the board still wants a result from the table. @param {Entry} entry */
export function isOwed(entry) {
  return !isEntered(entry) || entry.status === "late_play";
}

/** Tells a sitting from any other, and from one that has replaced it. @param {Sitting} sitting */
export function keyOf({ round, segment, ns, ew }) {
  return JSON.stringify([round, segment, ns, ew]);
}

/** @param {Sitting[]} sittings @param {Sent[]} outbox @returns {Sitting[]} */
export function overlaid(sittings, outbox) {
  return sittings.map((sitting) => {
    const sent = outbox.filter(({ command, status }) => command.round === sitting.round && status !== "refused");
    const ofType = (/** @type {string} */ type) => sent.filter(({ command }) => command.type === type);
    const putAway = new Set(ofType("finish_round").flatMap(({ command }) => command.boards));
    const finished =
      sitting.finished || (sitting.boards.length > 0 && sitting.boards.every(({ board }) => putAway.has(board)));
    const results = ofType("submit_result").filter((each) => fits(each, sitting));
    const boards = sitting.boards
      .map((entry) => latest(entry, results))
      .map((entry) => (finished ? { ...entry, outcome: undefined, traveller: false } : entry));
    const line_ups = { ...sitting.line_ups };
    for (const { command } of ofType("set_line_up").filter(isUndecided)) {
      if (command.segment === sitting.segment) line_ups[command.team] = command.players;
    }
    return { ...sitting, boards, finished, line_ups };
  });
}

/** @param {Sent} sent @param {Sitting} sitting */
function fits({ command, status }, sitting) {
  if (status === "accepted") return command.draw === sitting.draw; // only until the page catches up with its verdict
  return keyOf({ ...sitting, ns: command.ns, ew: command.ew }) === keyOf(sitting);
}

/** Follow the chain of corrections on from the server's version. @param {Entry} known @param {Sent[]} results */
function latest(known, results) {
  /** @type {Entry} */
  let entry = { ...known, progress: "accepted" };
  for (const { command, status } of results) {
    if (command.board !== entry.board || command.replaces !== (entry.version ?? null)) continue;
    const { board, id: version, outcome } = command;
    entry = { board, version, outcome, status: outcome.status, by: "table", progress: status };
  }
  return entry;
}

/** @param {Record<string, Entrant>} entrants @param {Sent[]} outbox */
export function renamed(entrants, outbox) {
  const named = { ...entrants };
  for (const { command } of outbox.filter(isUndecided)) {
    if (command.type === "give_names") named[command.entrant] = { ...named[command.entrant], players: command.players };
  }
  return named;
}

/**
 * The sitting now at the table, if any. Nobody is there to finish a sit-out, or a round scored on paper.
 * @param {Sitting[]} sittings
 * @param {number} sitOutsOver the last round whose sit-outs are past
 */
export function currentOf(sittings, sitOutsOver) {
  return sittings.find((sitting, at) => {
    if (sitting.finished) return false;
    if (!sitting.boards.length) return sitting.round > sitOutsOver;
    return at === sittings.length - 1 || sitting.boards.some((entry) => !isEntered(entry) || entry.outcome);
  });
}
