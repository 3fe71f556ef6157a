// The whole seating, kept at hand so that results can be typed while the server is away.

import { ApiError } from "../lib/api.js";

const LEAST_PAUSE_MS = 500;
const PAUSE_PER_SITTING_MS = 15; // a large event's answer is large, and is asked for seldom

export class WholeSeating {
  /** @type {Api.SheetRow[] | undefined} one for each board, in order of round and table, without outcomes */
  lines;
  /** @type {number | undefined} */
  #revision;
  #seated = 0;
  #asking = false;
  #pausing = false;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  async keepFresh() {
    const { connection, api, redraw } = this.desk;
    const revision = connection.pages["director/revision"]?.revision;
    const { seated } = connection.pages.event;
    const waits = this.#asking || (this.#pausing && seated === this.#seated); // a new round is fetched at once
    if (waits || (revision === this.#revision && seated === this.#seated) || !connection.online) return;
    [this.#asking, this.#pausing, this.#seated] = [true, true, seated];
    let pause = LEAST_PAUSE_MS;
    try {
      const { sittings } = await api.ask("sheets");
      this.lines = sittings.flatMap(({ boards, versions, due, ...sitting }) =>
        boards.map((board, at) => ({
          ...sitting,
          board,
          version: versions[at],
          due: due[at],
          outcome: null,
          hidden: false,
        })),
      );
      [this.#revision, pause] = [revision, Math.max(pause, sittings.length * PAUSE_PER_SITTING_MS)];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      pause *= 6;
    }
    this.#asking = false;
    redraw();
    setTimeout(() => {
      this.#pausing = false;
      this.keepFresh();
    }, pause);
  }

  /** Whether the newest round is on its way here. @param {number} round */
  awaits(round) {
    return this.#asking && !this.lines?.some((line) => line.round === round);
  }

  /** @param {string} id */
  seats(id) {
    return this.lines?.some(({ ns, ew }) => ns.includes(id) || ew.includes(id));
  }
}
