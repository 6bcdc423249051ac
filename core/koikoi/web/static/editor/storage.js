// Keeps unsaved drafts in the browser, each under the query of its page's address.

import { pageData } from "../common/dom.js";

/**
 * @typedef {object} Kept
 * @property {string} file
 * @property {string} text
 * @property {string | null} version The file's when it was read or written, or null with no file
 * @property {string} [saved] The text at that time
 * @property {string} [title] The rules' name, for the list of drafts
 * @property {string} [about] What they change, likewise
 */

const PREFIX = `koikoi-draft ${pageData().folder} `;

/** @param {string} query */
export function addressOf(query) {
  return `/editor/draft?${query}`;
}

export function newQuery() {
  return `draft=${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;
}

/** @param {string} file */
export function queryOf(file) {
  return String(new URLSearchParams({ file: file.replace(/^\.\//, "") }));
}

/**
 * @param {string} query
 * @param {Kept | null} draft Null forgets it
 * @returns {boolean} False if the browser is full, or keeps nothing
 */
export function keep(query, draft) {
  try {
    if (draft) localStorage.setItem(PREFIX + query, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + query);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Map<string, Kept>} By query */
export function keptDrafts() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(ours.map(([key, json]) => [key.slice(PREFIX.length), JSON.parse(json)]));
  } catch {
    return new Map();
  }
}
