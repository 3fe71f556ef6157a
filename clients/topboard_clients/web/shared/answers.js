// Asking the server no more than need be: thousands of phones may be doing the same.

const PAUSE_MS = 3000;

export class Answers {
  /** @type {Map<string, {answer?: any, edition?: string, asking?: boolean}>} */
  #known = new Map();
  #line;
  #changed;

  /** @param {import("./connection.js").Connection} line @param {() => void} changed */
  constructor(line, changed) {
    this.#line = line;
    this.#changed = changed;
  }

  /**
   * The last answer to a query: undefined until there is one, and null if it was refused.
   * It is asked again only when `edition` has changed, and never sooner than a pause of random length.
   * @param {string} path
   * @param {unknown} edition
   * @returns {any}
   */
  to(path, edition) {
    const known = this.#known.get(path) ?? {};
    const wanted = JSON.stringify(edition);
    this.#known.set(path, known);
    if (known.edition === wanted || known.asking || this.#line.status !== "online") return known.answer;
    const settle = (/** @type {unknown} */ answer) => Object.assign(known, { answer, edition: wanted });
    const rested = () => {
      known.asking = false;
      this.#changed();
    };
    known.asking = true;
    this.#line
      .ask(path)
      .then(settle, ({ code }) => ["hidden", "not_found"].includes(code) && settle(null))
      .finally(() => {
        this.#changed();
        setTimeout(rested, PAUSE_MS * (0.5 + Math.random()));
      });
    return known.answer;
  }
}
