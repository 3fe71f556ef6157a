// Grouping a list.

/** The items that have the same key, in the order that the keys first come. @template T @param {T[]} items @param {(item: T) => unknown} keyOf */
export function groupsOf(items, keyOf) {
  /** @type {Map<unknown, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups.values()];
}
