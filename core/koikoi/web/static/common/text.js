// Helpers for English text.

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A number and its noun: "1 deal", "2 deals".
 * @param {number | string} count
 * @param {string} singular
 */
export function counted(count, singular, plural = `${singular}s`) {
  return `${count} ${String(count) === "1" ? singular : plural}`;
}
