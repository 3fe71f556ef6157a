// Reading the ranking and names pages.

/**
 * @typedef {object} Place
 * @property {string} id
 * @property {string | null} field
 * @property {number} rank
 * @property {boolean} shared
 * @property {number} score
 * @property {number | null} percent
 * @property {number} boards
 * @property {Record<string, number>} tiebreaks
 */

/** @param {{columns: string[], rows: unknown[][]} | null | undefined} page @returns {Place[]} */
export function placesOf(page) {
  return (page?.rows ?? []).map(
    (row) => /** @type {Place} */ (Object.fromEntries(row.map((cell, at) => [page?.columns[at], cell]))),
  );
}

/**
 * What a side is called, or nothing if it has given no names.
 * @param {Record<string, {names: string[], team: string}> | null | undefined} names the `names` page
 * @param {string[]} ids
 */
export function namesOf(names, ids) {
  return ids.flatMap((id) => names?.[id]?.team || (names?.[id]?.names ?? [])).join(" – ");
}
