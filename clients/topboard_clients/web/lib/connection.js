// One socket to one tournament. It reconnects, resubscribes and offers its commands again by itself.

import { ApiClient } from "./api.js";
import { deviceId, recall, remember } from "./device.js";
import { Outbox, sweepOutboxes } from "./outbox.js";

const PING_MS = 5000;
const SILENT_MS = 12000; // bad wifi drops a connection without closing it
const LONGEST_PAUSE_MS = 5000;
const HOPELESS = ["bad_key", "revoked", "no_tournament"];

/** @param {Blob} data */
const inflated = (data) => new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).text();

/** Sends a `change` event whenever a page, a command's status or the state of the connection changes. */
export class Connection extends EventTarget {
  /** The latest of each watched page. */
  pages = /** @type {Api.Pages} */ ({});
  /** @type {"connecting" | "online" | "offline" | "store_down" | "bad_key" | "revoked" | "no_tournament"} */
  status = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** Each watched page, and whether it is paced. */
  #watched = new Map([["event", false]]);
  /** @type {Promise<void> | null} while a compressed message is being read, which later ones must not overtake */
  #inflating = null;
  /** @type {Map<string, (sent: import("./outbox.js").Sent) => void>} */
  #waiting = new Map();
  #pause = 250;
  #heard = 0;
  /** @type {number} */
  #clockAhead = recall("clock-ahead") ?? 0;

  /**
   * @param {string} tournament
   * @param {string} [key] the director's key, a code, or nothing for a viewer
   * @param {{compressed?: boolean}} [options]
   */
  constructor(tournament, key = "", { compressed = false } = {}) {
    super();
    this.compressed = compressed && "DecompressionStream" in window;
    this.tournament = tournament;
    this.key = key;
    this.api = new ApiClient(key, tournament);
    // By table and not by code, so that results left unsent under a revoked code go out under the new one.
    const table = /^(.*\d|screen)-\w{10}$/.exec(key)?.[1];
    this.outbox = new Outbox(`${tournament}:${key ? (table ?? "director") : "viewer"}`);
    this.#connect();
    if (key) sweepOutboxes(tournament);
    setInterval(() => this.#checkAlive(), PING_MS);
    window.addEventListener("storage", ({ key }) => {
      if (!key?.includes(this.outbox.prefix)) return;
      for (const { command } of this.outbox.gather()) this.#say({ type: "command", command });
      this.#changed();
    });
  }

  get online() {
    return this.status === "online";
  }

  /** The server's time, in seconds since 1970. */
  now() {
    return Date.now() / 1000 + this.#clockAhead;
  }

  /**
   * Watch these pages, and `event`, and no others.
   * @param {string[]} pages
   * @param {string[]} [paced] those of them that may be up to ten seconds old
   */
  watch(pages, paced = []) {
    const wanted = new Map(["event", ...pages].map((page) => [page, paced.includes(page)]));
    const gone = [...this.#watched.keys()].filter((page) => !wanted.has(page));
    const added = [...wanted.keys()].filter((page) => this.#watched.get(page) !== wanted.get(page));
    this.#watched = wanted;
    for (const page of gone) Reflect.deleteProperty(this.pages, page);
    if (gone.length) this.#say({ type: "unsubscribe", pages: gone });
    this.#subscribe(added);
  }

  /** @param {string[]} names */
  #subscribe(names) {
    for (const paced of [false, true]) {
      const pages = names.filter((page) => this.#watched.get(page) === paced);
      if (pages.length) this.#say({ type: "subscribe", pages, paced, compressed: this.compressed });
    }
  }

  /**
   * Save a command and send it. Settles when it is accepted or refused, through any outage.
   * @param {Api.NewCommand} command
   * @returns {Promise<import("./outbox.js").Sent>}
   */
  send(command) {
    const sent = this.outbox.add(command);
    this.#say({ type: "command", command: sent.command });
    this.#changed();
    return new Promise((resolve) => this.#waiting.set(sent.command.id, resolve));
  }

  #connect() {
    const address = `${location.origin.replace("http", "ws")}/api/v1/tournaments/${this.tournament}/socket`;
    const socket = new WebSocket(address, "topboard.v1.json");
    this.#socket = socket;
    this.#heard = performance.now();
    socket.onopen = () => {
      this.#say({ type: "hello", key: this.key, device: deviceId });
      this.#subscribe([...this.#watched.keys()]);
      // Accepted ones too: the server may have come back from a backup. A repeated id changes nothing.
      for (const { command, status } of this.outbox.all()) {
        if (status !== "refused") this.#say({ type: "command", command });
      }
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === "string" && !this.#inflating) this.#receive(JSON.parse(data));
      else this.#receiveInTurn(socket, data);
    };
    socket.onclose = () => this.#lost();
  }

  /** @param {WebSocket} socket @param {string | Blob} data */
  #receiveInTurn(socket, data) {
    const read = async (/** @type {Promise<void> | null} */ before) => {
      await before;
      const text = typeof data === "string" ? data : await inflated(data).catch(() => null);
      if (this.#inflating === reading) this.#inflating = null;
      if (socket !== this.#socket) return;
      if (text === null) this.#lost();
      else this.#receive(JSON.parse(text));
    };
    const reading = read(this.#inflating);
    this.#inflating = reading;
  }

  #checkAlive() {
    if (this.#socket && performance.now() - this.#heard > SILENT_MS) this.#lost();
    else this.#say({ type: "ping" });
  }

  #lost() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = null;
    if (HOPELESS.includes(this.status)) return;
    if (this.status !== "store_down") this.status = "offline";
    this.#changed();
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE_MS);
    setTimeout(() => this.#connect(), this.#pause * (0.5 + Math.random() / 2)); // a hall must not return at once
  }

  /** @param {Api.ServerMessage} message */
  #receive(message) {
    this.#heard = performance.now();
    if ("time" in message) this.#clockAhead = message.time - Date.now() / 1000;
    if (message.type === "welcome") remember("clock-ahead", this.#clockAhead);
    if (message.type === "pong") return;
    if (message.type === "page") this.#takePage(message.page, message.data);
    else if (message.type === "stored") this.outbox.update(message.id, { status: "stored" });
    else if (message.type === "verdict") this.#takeVerdict(message);
    else if (message.type === "error") this.#takeError(message);
    this.#changed();
  }

  /** @param {string} page @param {unknown} data */
  #takePage(page, data) {
    if (HOPELESS.includes(this.status)) return; // a page may still be on its way when the code is revoked
    this.status = "online"; // a page proves that the store answers, which a welcome does not
    this.#pause = 250;
    if (this.#watched.has(page)) Reflect.set(this.pages, page, data);
    if (page === "event" && this.pages.event?.final) {
      for (const { command, status } of this.outbox.all()) if (status === "accepted") this.outbox.drop(command.id);
    }
  }

  /** @param {Api.Error} error */
  #takeError({ id, ...error }) {
    if (id) this.#takeVerdict({ ...error, id, status: "refused" });
    else if (error.code === "store_down" || HOPELESS.includes(error.code))
      this.status = /** @type {Connection["status"]} */ (error.code);
  }

  /** @param {Omit<Api.Verdict, "table">} verdict */
  #takeVerdict({ id, status, code, reason, details }) {
    this.outbox.update(id, { status, code, reason, details });
    const sent = this.outbox.sent.get(id);
    if (status === "accepted" && sent?.command.type === "submit_result") {
      this.outbox.update(id, { command: { ...sent.command, accepted_before: true } });
    }
    if (sent && status !== "held") {
      this.#waiting.get(id)?.(sent);
      this.#waiting.delete(id);
    }
  }

  /** @param {object} message */
  #say(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
