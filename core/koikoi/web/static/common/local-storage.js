// What this browser remembers. Storage can be switched off or full, and the game needs none of it.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`koikoi ${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`koikoi ${name}`, value);
  } catch {
    // It will be asked again next time.
  }
}
