// Commands are saved on the device before they are sent, and kept until the event is final.

import { newId, recallAll, remember } from "./device.js";

/**
 * @template {Api.Command} [C=Api.Command]
 * @typedef {object} Sent
 * @property {C} command
 * @property {number} order
 * @property {"unsent" | "stored" | "held" | "accepted" | "refused"} status
 * @property {string} [code]
 * @property {string} [reason]
 * @property {Record<string, string | number>} [details]
 * @property {boolean} [seen] a refusal that the user has read
 */

export class Outbox {
  /** False once the browser has refused to keep a command, which then lasts only as long as the page. */
  durable = true;
  /** @type {Map<string, Sent>} */
  sent = new Map();

  /** @param {string} owner */
  constructor(owner) {
    // One entry for each command, so that two tabs never overwrite each other's.
    this.prefix = `outbox:${owner}:`;
    this.gather();
  }

  /** Take in what other tabs have saved: one may be closed before it could send. */
  gather() {
    const saved = /** @type {Sent[]} */ (recallAll(this.prefix)).filter((sent) => !this.sent.has(sent.command.id));
    const all = [...this.all(), ...saved].sort((a, b) => a.order - b.order);
    this.sent = new Map(all.map((sent) => [sent.command.id, sent]));
    return saved;
  }

  /** @returns {Sent[]} oldest first */
  all() {
    return [...this.sent.values()];
  }

  /** @template {Api.Command["type"]} T @param {T} type */
  ofType(type) {
    return /** @type {Sent<Api.CommandOf<T>>[]} */ (this.all().filter(({ command }) => command.type === type));
  }

  /** @param {Api.NewCommand} command @returns {Sent} */
  add(command) {
    const order = Math.max(Date.now(), ...this.all().map((sent) => sent.order + 1));
    return this.#save({ command: /** @type {Api.Command} */ ({ id: newId(), ...command }), order, status: "unsent" });
  }

  /** @param {string} id @param {Partial<Sent>} news */
  update(id, news) {
    const sent = this.sent.get(id);
    if (sent && (news.status !== "stored" || sent.status === "unsent")) this.#save({ ...sent, ...news });
  }

  /** @param {string} id */
  drop(id) {
    this.sent.delete(id);
    remember(this.prefix + id, null);
  }

  /** @param {Sent} sent */
  #save(sent) {
    this.sent.set(sent.command.id, sent);
    if (!remember(this.prefix + sent.command.id, sent)) this.durable = false;
    return sent;
  }
}
