// The event that an embed or an overlay follows, as a viewer: the one in its address, or the club's current one.

import { ApiClient, ApiError } from "../lib/api.js";
import { today } from "../lib/club.js";
import { Connection } from "../lib/connection.js";
import { options } from "./options.js";

const ASK_EVERY_MS = 20_000;

/**
 * Tonight's, or else the latest. One that is yet to begin does not push aside the results of the same day.
 * @param {Pick<Api.FrontPage, "tonight" | "latest">} front
 * @param {string} day
 * @returns {Api.ClubEvent | undefined}
 */
export function currentEvent({ tonight, latest }, day) {
  const at = (/** @type {string} */ stage) => tonight.find(({ progress }) => progress === stage);
  return at("playing") ?? at("played") ?? latest.find((each) => each.day === day) ?? tonight[0] ?? latest[0];
}

export class Following {
  /** @type {Connection | undefined} absent while there is no event */
  connection;
  /** The string that says why there is none. */
  lacking = "connection.connecting";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    if (options.tournament) this.#follow(options.tournament);
    else this.#look();
    setInterval(() => document.hidden || this.#look(), ASK_EVERY_MS);
  }

  /** Nobody tends these pages, so they move on by themselves: to the club's next event, or to one that is back. */
  async #look() {
    try {
      if (!options.tournament) {
        const front = await new ApiClient("", "", options.club).ask("club/front", { today: today() });
        this.lacking = "front.nothing_yet";
        this.#follow(currentEvent(front, today())?.id);
      }
      if (this.connection?.status === "no_tournament") {
        await this.connection.api.ask("pages/{page}", { page: "event" });
        location.reload();
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.lacking = error.code === "not_found" ? "front.no_club" : "connection.offline";
    }
    this.redraw();
  }

  /** @param {string | undefined} tournament */
  #follow(tournament) {
    if (tournament === this.connection?.tournament) return;
    if (this.connection || !tournament) return location.reload(); // a connection lasts as long as its page
    this.connection = new Connection(tournament);
    this.connection.addEventListener("change", this.redraw);
  }
}
