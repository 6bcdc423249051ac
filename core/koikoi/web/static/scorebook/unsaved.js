// An entry that has not been saved, which this browser keeps through a reload, Back or Close.

import { recall, remember } from "../common/local-storage.js";

/** @import { Book, Entry, Seen } from "./types.js" */

/**
 * @typedef {object} Unsaved
 * @property {Seen} seen
 * @property {Entry} entry
 * @property {Partial<Entry>} [aside] What was entered under other endings
 * @property {Entry} [sent] What was last sent to be saved, if no answer came
 * @property {boolean} [isOpen] Whether its dialog was on the screen
 * @typedef {"round" | "correction"} Kind One entry of each kind is stored
 */

/** @param {Kind} kind */
function nameOf(kind) {
  return `unsaved ${kind} ${location.pathname}`;
}

/**
 * @param {Kind} kind
 * @param {Unsaved | null} unsaved Null forgets it
 */
export function storeUnsaved(kind, unsaved) {
  remember(nameOf(kind), JSON.stringify(unsaved));
}

/**
 * The entry that is kept for the match that the page is on.
 * @param {Kind} kind
 * @param {Book} book
 * @returns {Unsaved | null}
 */
export function loadUnsaved(kind, book) {
  /** @type {Unsaved | null} */
  const unsaved = JSON.parse(recall(nameOf(kind)) ?? "null");
  const seats = book.matches[book.match]?.players.length;
  const fits = unsaved?.seen.match === book.match && unsaved.seen.seated.length === seats;
  return fits && book.form && !book.lock ? unsaved : null;
}
