// Every table's rounds: those that are seated, and those still to be drawn.

/**
 * In a round that is not drawn nobody is seated. A knockout does not know its tables or its boards' numbers either.
 * @typedef {object} Meeting
 * @property {number} session
 * @property {string} section
 * @property {number} round
 * @property {number} segment
 * @property {string} table
 * @property {string[]} ns
 * @property {string[]} ew
 * @property {(number | null)[]} boards
 * @property {string[]} shares_with
 */

/** Table by table, with the sit-outs. @param {Api.SectionCards[]} sections */
export function seated(sections) {
  return sections.flatMap(({ session, section, tables }) =>
    tables.flatMap(({ table, rounds }) => rounds.map((line) => ({ ...line, session, section, table }))),
  );
}

/** @param {{ns: string[], ew: string[]}} line */
function plays({ ns, ew }) {
  return ns.length > 0 && ew.length > 0;
}

/** All that will be played, with the seated rounds first. @param {import("./main.js").Source} source @returns {Promise<Meeting[]>} */
export async function meetings({ api, pages: { event }, sections }) {
  const known = seated(sections).filter(plays);
  const last = known.filter(({ round }) => round === event.seated); // none, if an earlier session is printed
  if (!last.length || event.rounds === event.seated) return known;
  const { plan, knockout } = await api.ask("stages");
  const open = { ...last[0], segment: 1, ns: [], ew: [], shares_with: [] };
  const toDraw = run(event.seated + 1, event.rounds - event.seated).flatMap((round) => {
    if (knockout && round >= knockout.first_round) {
      const tables = 2 * 2 ** (event.rounds - round);
      const boards = Array(knockout.boards_per_segment).fill(null);
      return run(1, knockout.segments).flatMap((segment) =>
        Array(tables).fill({ ...open, round, segment, table: "", boards }),
      );
    }
    if (!plan) return [];
    const boards = run(plan.first_board + (round - plan.first_round) * plan.boards_per_round, plan.boards_per_round);
    const tables = new Map(last.map(({ table, section }) => [table, section]));
    return [...tables].map(([table, section]) => ({ ...open, round, table, section, boards }));
  });
  return [...known, ...toDraw];
}

/** @param {number} first @param {number} length */
function run(first, length) {
  return Array.from({ length }, (_, at) => first + at);
}
