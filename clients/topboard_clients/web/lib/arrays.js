// What newer browsers have as methods of an array.

/** @template T @param {readonly T[] | null | undefined} items @returns {T | undefined} */
export function lastOf(items) {
  return items?.[items.length - 1];
}

/** @template T @param {readonly T[]} items @param {(item: T) => unknown} suits @returns {T | undefined} */
export function findLast(items, suits) {
  return lastOf(items.filter(suits));
}

/** Counting on past either end comes round to the other. @template T @param {readonly T[]} items @param {number} index @returns {T | undefined} */
export function inRing(items, index) {
  return items[(index + items.length) % items.length];
}
