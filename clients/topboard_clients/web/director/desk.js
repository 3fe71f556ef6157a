// What every part of the director's page works with: the connection, the key, commands, questions and dialogs.

import { ApiError, pathOf } from "../lib/api.js";
import { clubOfKey, FIRST_CLUB } from "../lib/club.js";
import { Connection } from "../lib/connection.js";
import { newId } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { Queries } from "../lib/queries.js";
import { Dialogs } from "../ui/dialogs.js";
import { saveFile } from "../ui/download.js";
import { showWhile } from "../ui/progress.js";
import { once } from "../ui/widgets.js";
import { LONG_ROUTES, ProgressClient, sendShowing } from "./long_work.js";
import { confirmPreview } from "./preview.js";
import { WholeSeating } from "./whole_seating.js";
import { refusalText } from "./wording.js";

/** @import { Params, Route } from "../lib/api.js" */

export const REVISION = "director/revision";
const LEAST_PAUSE_MS = 150;
const CLUB_FRESH_MS = 5000;
const ROLES = ["scorer", "director", "owner", "server"]; // each may do all that those before it may

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {Api.NewCommand} Command
 * @typedef {object} View
 * @property {string} id its name in the address
 * @property {(desk: Desk) => string[]} pages
 * @property {(desk: Desk) => Child} draw
 * @property {(desk: Desk) => boolean} [shown] always, if left out
 * @property {(desk: Desk) => void} [opened]
 */

export class Desk {
  /** @type {Connection} absent until a tournament is open */
  connection;
  /** @type {Map<import("./setup/draft.js").Draft, () => Promise<boolean>>} the forms on screen that wait to be saved, and how */
  unsaved = new Map();
  /** @type {Api.KeyRole | undefined} whose key it is, once the server has said */
  who;

  /** @param {string} key @param {string} tournament @param {() => void} redraw */
  constructor(key, tournament, redraw) {
    this.key = key;
    this.redraw = redraw;
    this.dialogs = new Dialogs(redraw);
    this.connection = /** @type {Connection} */ (tournament && key ? new Connection(tournament, key) : undefined);
    this.connection?.addEventListener("change", redraw);
    this.api = new ProgressClient(key, tournament);
    const pause = (/** @type {number} */ tookMs) => Math.max(LEAST_PAUSE_MS, 2 * tookMs); // leaves the server mostly free
    this.queries = new Queries(this.api, redraw, () => this.connection?.online ?? true, pause);
    this.wholeSeating = new WholeSeating(this);
  }

  /** @param {"scorer" | "director" | "owner" | "server"} role */
  may(role) {
    const own = clubOfKey(this.key) ? (this.who?.staff_role ?? "") : "server";
    return ROLES.indexOf(own) >= ROLES.indexOf(role);
  }

  /** Go to a tournament, or with "" to the list of them. @param {string} tournament */
  open(tournament) {
    const club = tournament || this.api.club === FIRST_CLUB ? "" : this.api.club; // an event's id names its club
    location.hash = String(this.#address({ t: tournament, tab: "", club }));
  }

  /** @param {string} club */
  openClub(club) {
    location.hash = String(this.#address({ t: "", tab: "", club }));
  }

  /** @param {string} tab */
  go(tab) {
    history.pushState(null, "", this.link(tab));
    scrollTo(0, 0);
    this.redraw();
  }

  /** @param {string} tab */
  link(tab) {
    return `#${this.#address({ tab })}`;
  }

  /**
   * What is known of an answer about the open tournament. It is asked again whenever the event changes; but the set-up
   * tabs watch `edition`, which stands still while only results come in.
   * @template {Route} R @param {R} route @param {Params<R>} [params]
   */
  known(route, params) {
    const { pages } = this.connection;
    return this.queries.get(route, params, pages.edition ?? pages[REVISION] ?? null);
  }

  /** The latest answer; undefined until the first has come. @template {Route} R @param {R} route @param {Params<R>} [params] */
  query(route, params) {
    return this.known(route, params).answer;
  }

  /**
   * Ask once. A failure is told to the director, and gives null. So does long work that is under way already, untold.
   * @template {Route} R @param {R} route @param {Params<R>} [params] @param {unknown} [body]
   */
  ask(route, params, body) {
    const asking = () => this.#told(() => this.api.ask(route, params, body));
    return route in LONG_ROUTES ? once(JSON.stringify([pathOf(route, params), body]), asking) : asking();
  }

  /** Save a file. A failure is told to the director. @template {Route} R @param {R} route @param {Params<R>} [params] */
  download(route, params) {
    return this.attempt(() => showWhile("writing", saveFile(this.api, route, params)));
  }

  /** Do work over HTTP that may change the event. A failure is told to the director. @template T @param {() => Promise<T>} work */
  attempt(work) {
    return this.#told(work).finally(() => this.queries.refresh());
  }

  /** What is known of an answer about the club. It is asked again after a change from here, and every few seconds. @template {Route} R @param {R} route @param {Params<R>} [params] */
  aboutClub(route, params) {
    return this.queries.get(route, params, Math.floor(Date.now() / CLUB_FRESH_MS));
  }

  /** A refusal is told to the director, and gives null. @param {Api.NewClubCommand} command */
  changeClub(command) {
    return this.attempt(() => this.api.ask("POST club/commands", {}, { id: newId(), ...command }));
  }

  /** @template T @param {() => Promise<T>} work */
  async #told(work) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.say(refusalText(error), "bad");
      return null;
    }
  }

  /**
   * Send a command, and tell of any refusal or advice. With `preview`, first show what it would do, and ask.
   * `anyway` holds, by a refusal's code, what to add to the command if the director insists.
   * @param {Command} command
   * @param {{preview?: boolean, anyway?: Record<string, object>}} [options]
   * @returns {Promise<boolean>} whether it was accepted
   */
  async act(command, { preview = false, anyway = {} } = {}) {
    const [ready, ...mends] = preview ? await this.#previewed(command, anyway) : [command];
    if (!ready) return false;
    const sent = await sendShowing(this.connection, ready);
    this.queries.refresh();
    const insisting = sent.status === "refused" && anyway[sent.code ?? ""];
    if (insisting) {
      this.connection.outbox.drop(sent.command.id);
      return (await this.#insists(sent)) && this.act({ ...command, ...insisting });
    }
    if (sent.status === "refused") {
      this.connection.outbox.drop(sent.command.id);
      // A later try settles a refusal, but one board's result says nothing of another's.
      this.dialogs.say(refusalText(sent), "bad", "board" in command ? undefined : command.type);
    } else if (sent.reason && !preview) {
      this.say(refusalText(sent), "warn");
    }
    if (sent.status === "accepted") this.dialogs.withdraw(command.type);
    for (const mend of sent.status === "accepted" ? mends : []) await this.act(mend);
    return sent.status === "accepted";
  }

  /** @param {string} text @param {"good" | "warn" | "bad"} [kind] only good news goes away by itself */
  say(text, kind = "good") {
    this.dialogs.say(text, kind);
  }

  /** @param {Parameters<typeof refusalText>[0]} refusal */
  #insists(refusal) {
    const why = h("p", { class: "notice warn" }, refusalText(refusal));
    return this.dialogs.confirm(t("desk.sure"), t("desk.anyway"), why);
  }

  /** @param {Command} command @param {Record<string, object>} anyway @returns {Promise<Command[]>} what is to be sent */
  async #previewed(command, anyway) {
    const preview = await this.ask("POST preview", {}, command);
    if (!preview) return [];
    if (preview.verdict.status === "accepted") return confirmPreview(this, preview);
    const insisting = anyway[preview.verdict.code];
    if (insisting)
      return (await this.#insists(preview.verdict)) ? this.#previewed({ ...command, ...insisting }, {}) : [];
    this.say(refusalText(preview.verdict), "bad");
    return [];
  }

  /** @param {Record<string, string>} changes */
  #address(changes) {
    const parts = { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...changes };
    return new URLSearchParams(Object.entries(parts).filter(([, value]) => value));
  }
}
