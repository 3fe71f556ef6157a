// What the table's screens share: the connection, what is known of the table, and what is on show.

import { Connection } from "../lib/connection.js";
import { deviceId, recall, remember } from "../lib/device.js";
import { isUndecided } from "../lib/outbox.js";
import { Queries } from "../lib/queries.js";
import { currentOf, isEntered, keyOf, overlaid, renamed } from "./sittings.js";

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
 * @property {"round" | "entry" | "lead" | "confirm" | "board" | "receipt" | "names" | "line_up" | "link"} name
 * @property {string} [sitting] its key
 * @property {number} [board]
 * @property {string} [entrant]
 * @property {import("../lib/bridge.js").Outcome} [outcome] on a receipt
 */

const UNTENDED_MS = 60_000;
const ASK_AGAIN_MS = 500;

/** @param {Sitting} sitting @param {Entry} entry */
const boardKey = (sitting, { board }) => `${keyOf(sitting)}${board}`;

export class Desk {
  /** @type {View} */
  view = { name: "round" };
  /** @type {Sitting[]} */
  sittings = [];
  /** @type {Record<string, Api.TableEntrant>} */
  entrants = {};
  /** @type {Sitting | undefined} */
  current;
  /** @type {{tournament: string, pages: object, drafts: Record<string, Draft>, sitOutsOver: number, touched?: number, covered?: string[]}} */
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
    const online = () => this.online;
    this.queries = new Queries(this.connection.api, redraw, online, () => ASK_AGAIN_MS);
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

  /** The sitting of the screen that is on show, unless that is the round's. */
  get viewed() {
    return this.sittings.find((each) => keyOf(each) === this.view.sitting);
  }

  /** Others may have sat down since it was last touched. A clock that has been set back counts too. */
  get untended() {
    return Math.abs(Date.now() - (this.#kept.touched ?? 0)) > UNTENDED_MS;
  }

  /** Whether a board's contract is kept off the screen. @param {Sitting} sitting @param {Entry} entry */
  covers(sitting, entry) {
    return this.untended || Boolean(this.#kept.covered?.includes(boardKey(sitting, entry)));
  }

  uncover() {
    Object.assign(this.#kept, { touched: Date.now(), covered: [] });
    this.#refresh();
  }

  /** What was entered before a pause stays covered, until `uncover`. */
  touch() {
    const paused = this.untended;
    this.#kept.touched = Date.now();
    if (!paused) return;
    const entered = (/** @type {Sitting} */ each) =>
      each.boards.filter(isEntered).map((entry) => boardKey(each, entry));
    this.#kept.covered = this.sittings.flatMap(entered);
    this.#refresh();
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
    const draft = this.#kept.drafts[boardKey(sitting, entry)];
    return draft?.replaces === (entry.version ?? null) ? draft : undefined;
  }

  /** @param {Sitting} sitting @param {Entry} entry @param {Partial<Draft> | null} change null drops the draft */
  edit(sitting, entry, change) {
    const key = boardKey(sitting, entry);
    if (change) this.#kept.drafts[key] = { replaces: entry.version ?? null, ...this.draft(sitting, entry), ...change };
    else delete this.#kept.drafts[key];
    this.#refresh();
  }

  /** @param {Sitting} sitting @param {Entry} entry @param {import("../lib/bridge.js").Outcome} outcome */
  submit(sitting, entry, outcome) {
    const { round, draw, ns, ew } = sitting;
    const { board, version: replaces = null } = entry;
    this.connection.send({ type: "submit_result", round, table: this.table, board, draw, ns, ew, replaces, outcome });
    this.touch();
    this.#kept.covered = this.#kept.covered?.filter((key) => key !== boardKey(sitting, entry));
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
