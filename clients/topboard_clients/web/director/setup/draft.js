// What has been typed and not yet saved. It lies over the server's values, so that only what was changed is sent,
// and two directors undo nothing of each other's.

import { newId } from "../../lib/device.js";

/** @typedef {Record<string, any>} Typed a form's values by name; which there are depends on the form */

/** @type {Map<string, Draft>} */
const drafts = new Map();

export class Draft {
  /** @type {Map<string, unknown>} by path, such as `butler.rounding` */
  changes = new Map();
  /** @type {Typed} */
  base = {};
  busy = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {string} path @returns {Typed[string]} */
  get(path) {
    return this.changes.has(path)
      ? this.changes.get(path)
      : path.split(".").reduce((at, step) => at?.[step], this.base);
  }

  /** @param {string} path @param {unknown} value */
  set(path, value) {
    this.changes.set(path, value);
    this.redraw();
  }

  /** Forget the changes to these paths, or all. @param {string[]} paths */
  clear(...paths) {
    for (const path of paths.length ? paths : [...this.changes.keys()]) this.changes.delete(path);
    this.redraw();
  }

  /** The changes as a nested object, put into a copy of `start`. @param {Typed} [start] */
  nested(start = {}) {
    const whole = JSON.parse(JSON.stringify(start));
    for (const [path, value] of this.changes) {
      const steps = path.split(".");
      let at = whole;
      for (const step of steps.slice(0, -1)) at = at[step] ??= {};
      at[steps[steps.length - 1]] = value;
    }
    return whole;
  }

  /** Whether anything is other than the server has it. */
  get differs() {
    return this.changes.size > 0 && JSON.stringify(this.merged()) !== JSON.stringify(this.base);
  }

  merged() {
    return this.nested(this.base);
  }

  /** The same request keeps its id, so that trying again after a lost answer does it once. @param {object} wanted @returns {string} */
  idFor(wanted) {
    const request = JSON.stringify(wanted);
    if (this.get("sent")?.request !== request) this.set("sent", { request, id: newId() });
    return this.get("sent").id;
  }

  /** Do `work` unless some is under way, so that a double click does it once. @param {() => unknown} work */
  async once(work) {
    if (this.busy) return;
    this.busy = true;
    this.redraw();
    try {
      await work();
    } finally {
      this.busy = false;
      this.redraw();
    }
  }
}

/** The draft of this name, which outlives a change of tab but not one of form. @param {import("../desk.js").Desk} desk @param {string} name @param {Typed} [base] */
export function draftOf(desk, name, base = {}) {
  const key = `${desk.connection?.tournament ?? ""}/${desk.connection?.pages.event?.form ?? ""}/${name}`;
  const draft = drafts.get(key) ?? new Draft(() => desk.redraw());
  drafts.set(key, draft);
  draft.base = base;
  return draft;
}
