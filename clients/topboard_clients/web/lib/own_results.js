// Results that this device has entered and the server does not show yet. With them, entry never waits for the network.

/** @typedef {import("./outbox.js").Sent<Api.SubmitResult>} SentResult */

/**
 * The last in the chain of entries and corrections that follows on from the server's version of a result, if any.
 * @param {SentResult[]} results oldest first
 * @param {Api.SlotView} slot
 * @param {string | null | undefined} version
 */
export function ownResult(results, { round, table, board }, version) {
  /** @type {SentResult | undefined} */
  let latest;
  for (const sent of results) {
    const { command, status } = sent;
    const here = command.round === round && command.table === table && command.board === board;
    if (here && status !== "refused" && (command.replaces ?? null) === (latest?.command.id ?? version ?? null))
      latest = sent;
  }
  return latest;
}
