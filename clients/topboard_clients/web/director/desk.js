// What every part of the director's page works with: the line, the key, commands, questions and dialogs.

import { ApiError } from "../shared/api.js";
import { Connection } from "../shared/connection.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { Answers } from "./answers.js";
import { Dialogs } from "./dialogs.js";
import { confirmPreview } from "./preview.js";
import { refusalText } from "./wording.js";

/**
 * @typedef {import("../shared/dom.js").Child} Child
 * @typedef {{type: string} & Record<string, any>} Command
 * @typedef {object} Tab
 * @property {string} id
 * @property {() => string} title
 * @property {(desk: Desk) => string[]} pages
 * @property {(desk: Desk) => Child} view
 * @property {(desk: Desk) => boolean} [shown] always, if left out
 * @property {(desk: Desk) => number} [count] of things waiting there
 */

export class Desk {
  /** @type {Connection} absent until a tournament is open */
  line;

  /** @param {string} key @param {string} tournament @param {() => void} redraw */
  constructor(key, tournament, redraw) {
    this.key = key;
    this.redraw = redraw;
    this.dialogs = new Dialogs(redraw);
    this.line = /** @type {Connection} */ (tournament && key ? new Connection(tournament, key) : undefined);
    this.line?.addEventListener("change", redraw);
    this.answers = new Answers(this.line, redraw);
  }

  /** Go to a tournament, or with "" to the list of them. @param {string} tournament */
  open(tournament) {
    location.hash = String(this.#address({ t: tournament, tab: "" }));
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
   * A query's latest answer, asked again whenever the event changes; undefined until the first has come.
   * @param {string} path below the tournament's own
   * @returns {any}
   */
  query(path) {
    return this.answers.get(path);
  }

  /** Why `query(path)` has no answer, or "". @param {string} path */
  failure(path) {
    return this.answers.failure(path);
  }

  /** Ask once. A failure is told to the director, and gives null. @param {string} path @param {unknown} [body] */
  async ask(path, body) {
    try {
      return await this.line.ask(path, body);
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
    const ready = preview ? await this.#previewed(command, anyway) : command;
    if (!ready) return false;
    const sent = await this.line.send(ready);
    const insisting = sent.status === "refused" && anyway[sent.code ?? ""];
    if (insisting) {
      this.line.outbox.drop(sent.command.id);
      return (await this.#insists(sent)) && this.act({ ...command, ...insisting });
    }
    if (sent.status === "refused") {
      this.line.outbox.drop(sent.command.id);
      this.say(refusalText(sent), "bad");
    } else if (sent.reason) {
      this.say(refusalText(sent), "warn");
    }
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

  /** @param {Command} command @param {Record<string, object>} anyway @returns {Promise<Command | null>} */
  async #previewed(command, anyway) {
    const preview = await this.ask("preview", command);
    if (preview?.verdict.status === "accepted") return (await confirmPreview(this, preview)) ? preview.command : null;
    const insisting = anyway[preview?.verdict.code];
    if (insisting)
      return (await this.#insists(preview.verdict)) ? this.#previewed({ ...command, ...insisting }, {}) : null;
    if (preview) this.say(refusalText(preview.verdict), "bad");
    return null;
  }

  /** @param {Record<string, string>} changes */
  #address(changes) {
    const parts = { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...changes };
    return new URLSearchParams(Object.entries(parts).filter(([, value]) => value));
  }
}
