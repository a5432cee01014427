/** What this browser remembers. Where storage is forbidden or full, it lasts until a reload. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** Two Kartentisch under different paths of one host keep their tables apart. */
const prefix = `kartentisch${new URL("../", import.meta.url).pathname}`;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    const value = JSON.parse(localStorage.getItem(prefix + key) ?? "null");
    return value !== null && typeof value === typeof otherwise ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
