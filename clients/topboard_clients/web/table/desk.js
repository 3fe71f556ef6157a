// What the table's screens share: the connection, what is known of the table, and what is on show.

import { Connection } from "../lib/connection.js";
import { deviceId, recall, remember } from "../lib/device.js";
import { currentOf, isUndecided, keyOf, overlaid, renamed } from "./sittings.js";

/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */

/**
 * @typedef {object} Draft a result that East has not yet confirmed
 * @property {string | null} replaces the version on show when it was begun
 * @property {string} [instead] `passed_out`, `skipped`, `late_play` or `deleted`
 * @property {number} [level]
 * @property {string} [strain]
 * @property {number} [doubles]
 * @property {string} [declarer]
 * @property {number} [tricks]
 * @property {string} [leadSuit]
 * @property {string} [leadRank]
 */

/**
 * @typedef {object} View
 * @property {"round" | "entry" | "lead" | "confirm" | "board" | "names" | "line_up"} name
 * @property {string} [sitting] its key
 * @property {number} [board]
 * @property {string} [entrant]
 */

const UNTENDED_MS = 60_000;

export class Desk {
  /** @type {View} */
  view = { name: "round" };
  /** @type {Sitting[]} */
  sittings = [];
  /** @type {Record<string, Api.TableEntrant>} */
  entrants = {};
  /** @type {Sitting | undefined} */
  current;
  /** @type {{tournament: string, pages: object, drafts: Record<string, Draft>, sitOutsOver: number, touched?: number}} */
  #kept;
  #claimed = false;
  #watched;

  /** @param {string} tournament @param {string} key @param {() => void} redraw */
  constructor(tournament, key, redraw) {
    this.table = key.slice(0, key.lastIndexOf("-"));
    this.redraw = redraw;
    this.connection = new Connection(tournament, key);
    const kept = recall(`table:${this.table}`);
    this.#kept = kept?.tournament === tournament ? kept : { tournament, pages: {}, drafts: {}, sitOutsOver: 0 };
    Object.assign(this.connection.pages, this.#kept.pages);
    this.#watched = [`table/${this.table}`, "clock", "announcements"];
    this.connection.watch(this.#watched);
    this.connection.addEventListener("change", () => this.#refresh());
    this.#refresh();
  }

  get page() {
    return this.connection.pages[`table/${this.table}`];
  }

  get event() {
    return this.connection.pages.event;
  }

  get online() {
    return this.connection.online;
  }

  /** Whether contracts are kept off the screen. Others may have sat down since it was last touched. */
  get covered() {
    return Date.now() - (this.#kept.touched ?? 0) > UNTENDED_MS;
  }

  uncover() {
    this.#kept.touched = Date.now();
    this.#refresh();
  }

  touch() {
    if (!this.covered) this.#kept.touched = Date.now();
  }

  /** @template {Api.Command["type"]} T @param {T} type */
  sent(type) {
    return this.connection.outbox.ofType(type);
  }

  /** Whether another device holds the table, and this one has no claim on its way that would win it. */
  get heldByOther() {
    const holder = this.page?.holder;
    if (!holder || holder.device === deviceId) return false;
    return !this.sent("claim_table").some((sent) => isUndecided(sent) && sent.command.turn > holder.turn);
  }

  claim() {
    this.connection.send({ type: "claim_table", turn: (this.page?.holder?.turn ?? 0) + 1 });
  }

  /** @param {View["name"]} name @param {Sitting} [sitting] @param {Partial<View>} [rest] */
  show(name, sitting, rest) {
    this.view = { name, sitting: sitting && keyOf(sitting), ...rest };
    this.redraw();
  }

  /** The draft of a board, unless the board has changed since it was begun. @param {Sitting} sitting @param {Entry} entry */
  draft(sitting, entry) {
    const draft = this.#kept.drafts[`${keyOf(sitting)}${entry.board}`];
    return draft?.replaces === (entry.version ?? null) ? draft : undefined;
  }

  /** @param {Sitting} sitting @param {Entry} entry @param {Partial<Draft> | null} change null drops the draft */
  edit(sitting, entry, change) {
    const key = `${keyOf(sitting)}${entry.board}`;
    if (change) this.#kept.drafts[key] = { replaces: entry.version ?? null, ...this.draft(sitting, entry), ...change };
    else delete this.#kept.drafts[key];
    this.#refresh();
  }

  /** @param {Sitting} sitting @param {Entry} entry @param {import("../lib/bridge.js").Outcome} outcome */
  submit(sitting, entry, outcome) {
    const { round, draw, ns, ew } = sitting;
    const { board, version: replaces = null } = entry;
    this.connection.send({ type: "submit_result", round, table: this.table, board, draw, ns, ew, replaces, outcome });
    // Newcomers may skip what was left unplayed, to get to their own round.
    if (outcome.status === "played" && !sitting.finished) this.uncover();
    this.edit(sitting, entry, null);
  }

  /** @param {Sitting} sitting */
  finish({ round, boards }) {
    this.#kept.drafts = {};
    if (boards.length) this.connection.send({ type: "finish_round", round, boards: boards.map(({ board }) => board) });
    else this.#kept.sitOutsOver = round;
    this.#refresh();
  }

  #refresh() {
    const { page, event } = this;
    if (page && event) {
      const { outbox, pages } = this.connection;
      this.sittings = overlaid(page, outbox);
      this.entrants = renamed(page.entrants, outbox);
      this.current = currentOf(this.sittings, Math.max(this.#kept.sitOutsOver, event.round - 1));
      this.#kept.pages = Object.fromEntries(
        ["event", ...this.#watched].map((name) => [name, Reflect.get(pages, name)]),
      );
      remember(`table:${this.table}`, this.#kept);
      if (this.online && !page.holder && !event.final && !this.#claimed) {
        this.#claimed = true;
        this.claim();
      }
    }
    this.redraw();
  }
}
