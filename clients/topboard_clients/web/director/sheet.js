// The lines on which results are entered: one table's boards in a round, or one board at every table.

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {{round: number, table: string, board: number}} Slot
 * @typedef {object} Facts
 * @property {number} session
 * @property {number} segment
 * @property {string} draw
 * @property {string[]} ns
 * @property {string[]} ew
 * @property {string | null} version
 * @property {any} outcome null if there is none, or if it is `hidden`
 * @property {boolean} hidden
 * @property {boolean} due whether a result is still owed
 * @property {string} [sending] the status of this device's own entry, until the server shows it
 * @typedef {Slot & Facts} Line
 */

/** @param {Record<string, string | number>} which `round` and `table`, or `session` and `board` */
export function sheetPath(which) {
  return `sheet?${new URLSearchParams(Object.entries(which).map(([name, value]) => [name, String(value)]))}`;
}

/** @param {Record<string, any>} slot */
export function slotKey({ round, table, board }) {
  return `${round}/${table}/${board}`;
}

/**
 * The server's lines, with what this device has entered since. Typing thus never waits for the network.
 * @param {Desk} desk
 * @param {Line[]} lines
 * @returns {Line[]}
 */
export function withOwnEntries(desk, lines) {
  const own = desk.line.outbox
    .all()
    .filter((sent) => sent.command.type === "submit_result" && sent.status !== "refused");
  const following = new Map(own.map((sent) => [`${slotKey(sent.command)}/${sent.command.replaces}`, sent]));
  /** @param {Line} line @returns {Line} */
  const latest = (line) => {
    const sent = following.get(`${slotKey(line)}/${line.version}`);
    if (!sent) return line;
    const { id, outcome } = sent.command;
    return latest({
      ...line,
      version: id,
      outcome,
      hidden: false,
      due: outcome.status === "deleted",
      sending: sent.status,
    });
  };
  return lines.map(latest);
}

/** One line as it now stands, or null after saying why there is none. @param {Desk} desk @param {Slot} slot */
export async function askLine(desk, { round, table, board }) {
  const answer = await desk.ask(sheetPath({ round, table, board }));
  return answer && (withOwnEntries(desk, answer.lines)[0] ?? { round, table, board, version: null, ns: [], ew: [] });
}

/** The command that puts an outcome in place of the one seen on a line. @param {Line} line @param {object} outcome */
export function entryFor({ round, table, board, version, draw }, outcome) {
  return { type: "submit_result", round, table, board, draw, outcome, replaces: version };
}
